///usr/bin/env jbang "$0" "$@" ; exit $?
//DESCRIPTION Runs a migration project, or any other Decant command
//DEPS ../lib/core/Core.java ../lib/bundle/StoreKinds.java
//SOURCES ../lib/bundle/Bundle.java ../lib/bundle/Tuning.java
//JAVA 17+
//MAIN MigrateAll
//CDS

import decant.cli.Main;

final class MigrateAll {
    public static void main(String[] arguments) {
        System.setProperty("decant.demo", "samples/supermarket");
        Main.drive(arguments, MigrateAll.class);
    }
}
