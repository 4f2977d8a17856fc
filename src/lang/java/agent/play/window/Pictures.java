package ttt_analyze.play.window;

import java.awt.Image;
import java.awt.MediaTracker;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import javax.imageio.ImageIO;
import javax.swing.ImageIcon;

/** Names the game's pictures, and spares each run the decoding and scaling that an earlier one has done. */
public final class Pictures {
    /** An image is known by a copy of this size. */
    private static final int THUMBNAIL = 16;

    private static final Map<Image, String> NAMES = new WeakHashMap<>();
    /** By the contents of their files. */
    private static final Map<ByteBuffer, BufferedImage> DECODED = new HashMap<>();
    /** By the name of the original, and the size. */
    private static final Map<String, Image> SCALED = new HashMap<>();

    private Pictures() {}

    /** One whose file is missing, as on another machine than its author's, is known by that file. */
    static String nameOf(ImageIcon icon) {
        boolean isMissing = icon.getImageLoadStatus() == MediaTracker.ERRORED;
        return nameOf(icon.getImage()) + (isMissing ? " " + icon.getDescription() : "");
    }

    static String nameOf(Image image) {
        return image == null ? "" : NAMES.computeIfAbsent(image, Pictures::checksum);
    }

    /** The game is about to draw on it. */
    static void forget(Image image) {
        NAMES.remove(image);
    }

    private static String checksum(Image image) {
        BufferedImage small = new BufferedImage(THUMBNAIL, THUMBNAIL, BufferedImage.TYPE_INT_ARGB);
        Image loaded = new ImageIcon(image).getImage();
        // Scaled as it is drawn, a copy of a file would be loaded anew.
        small.createGraphics().drawImage(
                loaded, 0, 0, THUMBNAIL, THUMBNAIL, 0, 0, loaded.getWidth(null), loaded.getHeight(null), null);
        return Integer.toHexString(Arrays.hashCode(small.getRGB(0, 0, THUMBNAIL, THUMBNAIL, null, 0, THUMBNAIL)));
    }

    /** Gives a copy, which the game may draw on. */
    public static Object read(Object source) throws IOException {
        if (source == null) throw new IllegalArgumentException("input == null!");
        ByteBuffer file = ByteBuffer.wrap(contentsOf(source));
        if (!DECODED.containsKey(file)) DECODED.put(file, ImageIO.read(new ByteArrayInputStream(file.array())));
        BufferedImage original = DECODED.get(file);
        if (original == null) return null;
        ColorModel colours = original.getColorModel();
        BufferedImage copy = new BufferedImage(colours, original.copyData(null), colours.isAlphaPremultiplied(), null);
        NAMES.put(copy, nameOf(original));
        return copy;
    }

    private static byte[] contentsOf(Object source) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        try (InputStream in = source instanceof File ? new FileInputStream((File) source)
                        : source instanceof URL ? ((URL) source).openStream() : (InputStream) source) {
            byte[] piece = new byte[1 << 16];
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) all.write(piece, 0, count);
        }
        return all.toByteArray();
    }

    /** The copy has the name of its original, so a mark stays the same when its cell changes size. */
    public static Object getScaledInstance(Object image, int width, int height, int hints) {
        Image original = (Image) image;
        String name = nameOf(original);
        String key = name + Arrays.asList(original.getWidth(null), original.getHeight(null), width, height);
        Image scaled = SCALED.computeIfAbsent(key, it -> original.getScaledInstance(width, height, Image.SCALE_FAST));
        NAMES.put(scaled, name);
        return scaled;
    }
}
