//DESCRIPTION Opens a migration project in JShell
//DEPS ../lib/core/Core.java
//DEPS ../lib/bundle/Bundle.java ../lib/bundle/StoreKinds.java
//JAVA 17+
//SOURCES ../lib/bundle/Tuning.java

import static decant.artifact.Artifacts.*;
import static decant.cli.ShellWords.*;
import static decant.mapping.Words.*;

import decant.Decant;
import decant.mapping.*;
import decant.run.*;
import decant.value.Row;
import java.time.*;

{
    Locale.setDefault(Locale.ROOT);
    System.getProperties().putIfAbsent("decant.demo", "samples/supermarket");
    open(args);
}
