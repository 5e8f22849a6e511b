package judge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.Locale;

/** Runs a program many times in this process, each time with its classes loaded anew. */
public final class Runs {
    /** A program's classes have these in place of FileDescriptor's, so that it may close them. */
    public static volatile FileDescriptor in, out, err;

    /** How long threads may go on after their run is over, in milliseconds. */
    private static final int PATIENCE = 200;
    private static final Locale LOCALE = Locale.getDefault();
    private static final Thread HELPER = Thread.currentThread();
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            fail();
        }
    };

    private static Box box;
    private static FileInputStream stdin;
    private static FileOutputStream stdout, stderr;
    private static volatile boolean isOver;

    public static void main(String[] program) throws Exception {
        Classes classes = new Classes(program);
        box = new Box();
        while (true) {
            String[] args = box.next();
            reset();
            Thread first = new Thread(THREADS, () -> start(classes, args), "main");
            first.start();
            await(first);
        }
    }

    /** A program's classes have this in place of System.exit. It unwinds the thread, whose output is cut off. */
    public static synchronized void exit(int status) throws IOException {
        if (!isOver) {
            end(status);
            HELPER.interrupt();
        }
        throw new Error("exited");
    }

    private static synchronized void reset() throws IOException {
        stdin = new FileInputStream("/dev/stdin");
        stdout = new FileOutputStream("/dev/stdout", true);
        stderr = new FileOutputStream("/dev/stderr", true);
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, "UTF-8"));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true, "UTF-8"));
        Locale.setDefault(LOCALE);
        isOver = false;
    }

    private static void start(Classes classes, String[] args) {
        try {
            Method main = classes.newLoader().loadClass(classes.main).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) args);
        } catch (ReflectiveOperationException thrown) {
            fail();
        }
    }

    /** A cold run tells whether an exception was the program's own, and has the true trace. */
    private static void fail() {
        if (!isOver) {
            Box.cold();
        }
    }

    /** Waits for the end of the run, and then for all its threads to be gone. */
    private static void await(Thread first) throws IOException, InterruptedException {
        try {
            for (Thread thread = first; thread != null; thread = anyThread(false)) {
                thread.join();
            }
        } catch (InterruptedException exited) {
            // it has been reported
        }
        end(0);
        Thread.interrupted();
        for (Thread thread = anyThread(true); thread != null; thread = anyThread(true)) {
            thread.join(PATIENCE);
            if (thread.isAlive()) {
                Box.cold();
            }
        }
    }

    private static Thread anyThread(boolean mayBeDaemon) {
        Thread[] threads = new Thread[2 * THREADS.activeCount() + 8];
        for (int i = THREADS.enumerate(threads) - 1; i >= 0; i--) {
            if (mayBeDaemon || !threads[i].isDaemon()) {
                return threads[i];
            }
        }
        return null;
    }

    private static synchronized void end(int status) throws IOException {
        if (!isOver) {
            isOver = true;
            // Closing a descriptor flushes nothing, and neither does the end of a process.
            stdin.close();
            stdout.close();
            stderr.close();
            box.report(status);
        }
    }
}
