import java.io.*;
import java.util.spi.ToolProvider;

/** Runs javac on the tab-separated arguments of each line. A reply is its status, a space, its messages and a NUL. */
class Javac {
    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").get();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null;) {
            StringWriter messages = new StringWriter();
            PrintWriter writer = new PrintWriter(messages);
            int status = javac.run(writer, writer, line.split("\t"));
            System.out.print(status + " " + messages + "\0");
            System.out.flush();
        }
    }
}
