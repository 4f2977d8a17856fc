package ttt_analyze.play;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** As much of JSON as the protocol uses. */
final class Json {
    private final String text;
    private int place;

    private Json(String text) {
        this.text = text;
    }

    /** The text is as serde writes it, with no spaces. */
    static Object parse(String text) {
        return new Json(text).value();
    }

    private boolean skips(String expected) {
        boolean isThere = text.startsWith(expected, place);
        if (isThere) place += expected.length();
        return isThere;
    }

    private Object value() {
        if (skips("\"")) return string();
        if (skips("true")) return true;
        if (skips("false")) return false;
        if (skips("null")) return null;
        if (skips("[")) {
            List<Object> items = new ArrayList<>();
            for (; !skips("]"); skips(",")) items.add(value());
            return items;
        }
        if (skips("{")) {
            Map<Object, Object> fields = new LinkedHashMap<>();
            for (; !skips("}"); skips(",")) {
                Object name = value();
                skips(":");
                fields.put(name, value());
            }
            return fields;
        }
        int start = place;
        while ("0123456789-.".indexOf(text.charAt(place)) >= 0) place++;
        String number = text.substring(start, place);
        if (number.contains(".")) return Double.valueOf(number);
        return Long.parseUnsignedLong(number);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        while (!skips("\"")) {
            if (skips("\\u")) string.append((char) Integer.parseInt(text.substring(place, place += 4), 16));
            else if (skips("\\")) string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(place++))));
            else string.append(text.charAt(place++));
        }
        return string.toString();
    }

    /** Takes each name, and then its value. */
    static Map<Object, Object> object(Object... parts) {
        Map<Object, Object> fields = new LinkedHashMap<>();
        for (int part = 0; part < parts.length; part += 2) fields.put(parts[part], parts[part + 1]);
        return fields;
    }

    static void write(Object value, StringBuilder out) {
        if (value instanceof String) {
            writeString((String) value, out);
        } else if (value instanceof List) {
            String separator = "";
            out.append('[');
            for (Object item : (List<?>) value) {
                write(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value instanceof Map) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> field : ((Map<?, ?>) value).entrySet()) {
                write(field.getKey(), out.append(separator));
                write(field.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else {
            out.append(value);
        }
    }

    private static void writeString(String string, StringBuilder out) {
        out.append('"');
        for (char letter : string.toCharArray()) {
            if (letter == '\n') out.append("\\n");
            else if (letter < ' ') out.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            else if (letter == '"' || letter == '\\') out.append('\\').append(letter);
            else out.append(letter);
        }
        out.append('"');
    }
}
