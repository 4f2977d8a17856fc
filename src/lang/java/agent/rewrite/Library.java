package ttt_analyze.rewrite;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The rules of library.txt, which tells what each kind means. */
final class Library {
    enum Kind { SAFE, READ, DRAW, HOOK, LINE, CLOCK, DOUBT, ASSET, INPUT, OUTPUT, TERMINAL }

    static final class Rule {
        final Kind kind;
        /** The class of the agent's that stands in, or null. */
        final String standIn;
        private final Pattern pattern;

        private Rule(String[] words) {
            kind = Kind.valueOf(words[0].toUpperCase(Locale.ROOT));
            standIn = words.length > 2 ? words[1] : null;
            pattern = Pattern.compile(words[words.length - 1]);
        }

        boolean waits() {
            return kind == Kind.READ || kind == Kind.LINE;
        }
    }

    private final List<Rule> rules = new ArrayList<>();
    private final Map<String, Rule> known = new HashMap<>();

    Library() throws IOException {
        try (BufferedReader in = new BufferedReader(
                     new InputStreamReader(Library.class.getResourceAsStream("library.txt"), "UTF-8"))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.startsWith("[window]")) line = Swing.IS_PLAYED ? line.substring("[window] ".length()) : "";
                if (!line.isEmpty() && !line.startsWith("#")) rules.add(new Rule(line.split(" +")));
            }
        }
    }

    Rule ruleFor(Member method) {
        String name = method.toString();
        for (int place = 0; !known.containsKey(name); place++) {
            Rule rule = rules.get(place);
            if (!rule.pattern.matcher(name).matches()) continue;
            known.put(name, rule.standIn == null && Swing.lacks(method) ? rules.get(rules.size() - 1) : rule);
        }
        return known.get(name);
    }
}
