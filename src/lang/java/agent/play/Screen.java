package ttt_analyze.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;

/** What the game prints, on either stream. */
final class Screen {
    private static final int KEPT_BYTES = 256 * 1024;
    /** Even if each is escaped, this many characters fit on a line of the protocol. */
    private static final int PIECE = 64 * 1024;

    /** How much may be printed before the next line is taken. */
    static long limit;

    private static final byte[] OUTPUT = new byte[2 * KEPT_BYTES];
    private static int size;
    private static long printed;

    /** A bit for each stream that the game has closed. */
    private int closed;

    /** It keeps nothing from one call to the next. */
    private final class Stream extends PrintStream {
        private final int bit;

        Stream(int bit) throws UnsupportedEncodingException {
            super(new OutputStream() {
                @Override
                public void write(int letter) {
                    write(new byte[] {(byte) letter}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    if ((closed & bit) == 0 && Frontend.current.isConsole()) record(bytes, offset, length);
                }
            }, false, "UTF-8");
            this.bit = bit;
        }

        @Override
        public void close() {
            closed |= bit;
        }
    }

    final PrintStream out = stream(1), err = stream(2);

    /** Drops what a stack overflow has left half printed. */
    void drain() {
        out.print("");
        err.print("");
        clear();
    }

    private Stream stream(int bit) {
        try {
            return new Stream(bit);
        } catch (UnsupportedEncodingException never) {
            throw new AssertionError(never);
        }
    }

    private static void record(byte[] bytes, int offset, int length) {
        int kept = Math.min(length, KEPT_BYTES);
        if (size + kept > OUTPUT.length) {
            System.arraycopy(OUTPUT, size - KEPT_BYTES, OUTPUT, 0, KEPT_BYTES);
            size = KEPT_BYTES;
        }
        System.arraycopy(bytes, offset + length - kept, OUTPUT, size, kept);
        size += kept;
        printed += length;
        if (printed > limit) Control.stopSoon(Control.Reason.FLOODED);
    }

    static void show(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        record(bytes, 0, bytes.length);
    }

    static boolean isBlank() {
        return size == 0;
    }

    static void clear() {
        size = 0;
        printed = 0;
    }

    static void queueOutput() {
        int kept = Math.min(size, KEPT_BYTES);
        String text = new String(OUTPUT, size - kept, kept, UTF_8);
        clear();
        for (int start = 0; start < text.length(); start += PIECE) {
            Messages.queue("printed", text.substring(start, Math.min(start + PIECE, text.length())));
        }
    }
}
