package judge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The helper's end of the protocol in the sandbox's warm.go. */
final class Box {
    private static final int COLD_STATUS = 199;

    private final FileInputStream requests = new FileInputStream("/dev/fd/3");
    private final FileOutputStream replies = new FileOutputStream("/dev/fd/4");
    private final byte[] request = new byte[4096];

    Box() throws IOException {}

    /** Says that the helper is ready, and returns the arguments of the next run. */
    String[] next() throws IOException {
        send("0\n");
        int size = requests.read(request);
        if (size <= 0) {
            cold();
        }
        String[] words = new String(request, 0, size, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOfRange(words, 1, words.length);
    }

    void report(int status) throws IOException {
        send(Integer.toString((status & 255) << 8).concat(" 0 0\n"));
    }

    private void send(String line) throws IOException {
        replies.write(line.getBytes(StandardCharsets.UTF_8));
    }

    /** Ends the helper, which has the judge start the run cold. */
    static void cold() {
        Runtime.getRuntime().halt(COLD_STATUS);
    }
}
