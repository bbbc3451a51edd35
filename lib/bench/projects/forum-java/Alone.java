//DEPS ../../../core/Core.java
//DEPS ../../../bundle/Bundle.java ../../../bundle/StoreKinds.java
//SOURCES migrations/Forum.java
//SOURCES ../../../bundle/Tuning.java
import decant.cli.Main;
import decant.mapping.Script;
import java.util.Arrays;

/** Runs one of the forum's scripts by itself. The first argument names its class. */
public class Alone {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Script script =
                (Script) Class.forName(arguments[0]).getDeclaredConstructor().newInstance();
        Main.run(Arrays.copyOfRange(arguments, 1, arguments.length), script);
    }
}
