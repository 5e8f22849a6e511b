package judge;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program's classes, changed to use Runs in place of the process. One that might outlast its run is refused. */
final class Classes {
    /** The members that Runs has too. */
    private static final Pattern REPLACED =
            Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)");
    /** The classes that a program may use. */
    private static final Pattern FIT = Pattern.compile("\\[.*|kotlin/(?!reflect/).*"
            + "|java/(io|lang|math|text|time|util)/[^/]*|java/(nio|lang/runtime|awt/geom)/.*|java/awt/Point"
            + "|java/util/(concurrent|function|random|regex|stream)/.*|java/lang/reflect/Array"
            + "|java/lang/invoke/(LambdaMetafactory|StringConcatFactory)");
    /** Those of their members that change the whole process, or that depend on how it was started. */
    private static final Pattern UNFIT = Pattern.compile(
            ".*/(ClassLoader|ProcessBuilder|ProcessHandle|ThreadGroup|ForkJoin\\w*|CompletableFuture|\\w*TimeZone)\\..*"
            + "|java/lang/Runtime\\.(?!getRuntime|availableProcessors|\\w+Memory|gc).*"
            + "|java/lang/System\\.(\\w+Properties|(set|clear)Property|setSecurityManager|load\\w*|inheritedChannel)"
            + "|java/lang/Class\\.(forName|getResource\\w*)"
            + "|.*\\.(setDefaultUncaughtExceptionHandler|\\w+Virtual\\w*)");

    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
    /** The size of each kind of constant after its tag, but for text; see the JVM's specification, 4.4. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int COUNT_AT = 8;

    final String main;
    private final Map<String, byte[]> own = new HashMap<>();
    /** Has Java's library and Kotlin's, which are too large to load for each run. */
    private final ClassLoader libraries;

    /** Takes the end of a command: -cp FOLDER CLASS, or -jar FILE. */
    Classes(String[] args) throws IOException {
        Path root = Paths.get(args[1]);
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        boolean isJar = args[0].equals("-jar");
        if (isJar) {
            try (JarFile jar = new JarFile(args[1])) {
                main = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
            libraries = new URLClassLoader(new URL[] {root.toUri().toURL()}, platform);
            root = FileSystems.newFileSystem(root, platform).getPath("/");
        } else {
            main = args[2];
            libraries = platform;
        }
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : (Iterable<Path>) files::iterator) {
                String name = root.relativize(file).toString();
                if (name.endsWith(".class") && !(isJar && name.matches("(kotlin|META-INF)/.*"))) {
                    own.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file));
                }
            }
        }
        for (Map.Entry<String, byte[]> entry : own.entrySet()) {
            entry.setValue(changed(ByteBuffer.wrap(entry.getValue())));
        }
    }

    /** Returns a loader in which no class of the program's has been used yet. */
    ClassLoader newLoader() {
        return new ClassLoader(libraries) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = own.get(name.replace('.', '/'));
                if (bytes == null) {
                    return name.equals(Runs.class.getName()) ? Runs.class : libraries.loadClass(name);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    /** Adds Runs to the constants of a class file, and makes it the owner of the members that it replaces. */
    private byte[] changed(ByteBuffer file) throws IOException {
        int count = file.getChar(COUNT_AT), end = COUNT_AT + 2;
        int[] at = new int[count]; // of each constant, past its tag
        for (int i = 1; i < count; i++) {
            int tag = file.get(end);
            at[i] = end + 1;
            end = at[i] + SIZES[tag] + (tag == UTF8 ? file.getChar(at[i]) : 0);
            if (tag == LONG || tag == DOUBLE) {
                i++;
            }
        }
        for (int offset : at) {
            if (offset == 0 || file.get(offset - 1) < FIELD || file.get(offset - 1) > INTERFACE_METHOD) {
                continue;
            }
            String owner = name(file, at, offset), member = owner + "." + name(file, at, offset + 2);
            if (REPLACED.matcher(member).matches()) {
                file.putChar(offset, (char) (count + 1));
            } else if (!own.containsKey(owner) && !FIT.matcher(owner).matches() || UNFIT.matcher(member).matches()) {
                Box.cold();
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream changed = new DataOutputStream(bytes);
        changed.write(file.putChar(COUNT_AT, (char) (count + 2)).array(), 0, end);
        changed.writeByte(UTF8);
        changed.writeUTF("judge/Runs");
        changed.writeByte(CLASS);
        changed.writeChar(count);
        changed.write(file.array(), end, file.limit() - end);
        return bytes.toByteArray();
    }

    /** Follows an index to a class or a member, each of which starts with the index of its name. */
    private static String name(ByteBuffer file, int[] at, int offset) {
        int text = at[file.getChar(at[file.getChar(offset)])];
        return new String(file.array(), text + 2, file.getChar(text), StandardCharsets.UTF_8);
    }
}
