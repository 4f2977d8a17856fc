package ttt_analyze.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The game's {@code System.in}. Like a terminal, it gives no more than a line at a time. */
public final class Keyboard extends InputStream {
    private byte[] unread = {};
    private boolean isClosed;

    Keyboard() {}

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!Frontend.current.isConsole()) throw Frontend.unmodelled("the console too");
        if (available() == 0 && length > 0) unread = (Console.readLine() + "\n").getBytes(UTF_8);
        int count = Math.min(length, unread.length);
        System.arraycopy(unread, 0, buffer, offset, count);
        unread = Arrays.copyOfRange(unread, count, unread.length);
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        read(one, 0, 1);
        return one[0] & 0xff;
    }

    @Override
    public int available() throws IOException {
        if (isClosed) throw new IOException("Stream closed");
        return unread.length;
    }

    @Override
    public void close() {
        isClosed = true;
    }

    /** Stands in for {@code IO.readln}, which would keep a reader of the first game's keyboard. */
    public static Object readln() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int letter = System.in.read(); letter != '\n'; letter = System.in.read()) line.write(letter);
        return new String(line.toByteArray(), UTF_8);
    }

    public static Object readln(Object prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }
}
