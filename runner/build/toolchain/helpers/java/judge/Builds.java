package judge;

import java.io.File;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs javac or kotlinc many times in this process. Each build has a new compiler, and runs none of its source. */
public final class Builds {
    /** Both compilers have greater statuses for their own failures, after which they are not to be trusted. */
    private static final int SOURCE_IS_WRONG = 1;

    /** Takes the jar of Kotlin's compiler, or nothing for Java's. */
    public static void main(String[] jar) throws Exception {
        // On the class path a link would be followed, away from the jars that its manifest names.
        ClassLoader kotlin = jar.length == 0 ? null : new URLClassLoader(new URL[] {new File(jar[0]).toURI().toURL()});
        for (Box box = new Box(); ; ) {
            String[] args = box.next();
            int status = kotlin == null ? javac(args) : kotlinc(kotlin, args);
            if (status > SOURCE_IS_WRONG) {
                Box.cold();
            }
            box.report(status);
        }
    }

    private static int javac(String[] args) {
        // The launcher takes the -J flags, and keeps its own class path from the source.
        List<String> words = new ArrayList<>(Arrays.asList("-cp", "."));
        for (String arg : args) {
            if (!arg.startsWith("-J")) {
                words.add(arg);
            }
        }
        return com.sun.tools.javac.Main.compile(words.toArray(new String[0]), new PrintWriter(System.err, true));
    }

    private static int kotlinc(ClassLoader loader, String[] args) throws ReflectiveOperationException {
        Class<?> type = loader.loadClass("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
        Object compiler = type.getConstructor().newInstance();
        Object exit = type.getMethod("exec", PrintStream.class, String[].class).invoke(compiler, System.err, args);
        return (Integer) exit.getClass().getMethod("getCode").invoke(exit);
    }
}
