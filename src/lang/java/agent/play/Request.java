package ttt_analyze.play;

import java.util.List;
import java.util.Map;

/** One turn that is asked for. */
final class Request {
    /** How many moments to keep. */
    final int from;
    final List<?> lines;
    /** A script, or a seed. */
    final Map<?, ?> dice;
    final long maxBytes;

    Request(String json) {
        Map<?, ?> fields = (Map<?, ?>) Json.parse(json);
        from = ((Long) fields.get("from")).intValue();
        lines = (List<?>) fields.get("lines");
        dice = (Map<?, ?>) ((List<?>) fields.get("dice")).get(0);
        maxBytes = (Long) fields.get("max_bytes");
    }
}
