package io.memoryledger.lab.bench;

import java.util.List;
import java.util.Locale;
import org.springframework.web.util.HtmlUtils;

/** Each row against its target, as SVG: a bar to the right of the line is better than the target. */
final class Chart {
    private static final int WIDTH = 980;
    private static final int ROW_HEIGHT = 26;
    private static final int TOP = 44;
    private static final int TARGET_X = 470;
    private static final int PIXELS_PER_DOUBLING = 60;

    private Chart() {}

    static String of(List<Row> rows) {
        int height = TOP + rows.size() * ROW_HEIGHT + 12;
        StringBuilder svg = new StringBuilder(format("""
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933">
                <title>Each measure against its target</title>
                <rect width="100%%" height="100%%" fill="#fff"/>
                """, WIDTH, height));
        List<String> ticks = List.of("half as good", "target", "2x better", "4x", "8x");
        for (int i = 0; i < ticks.size(); i++) {
            int x = TARGET_X + (i - 1) * PIXELS_PER_DOUBLING;
            svg.append(format(
                    "<path d=\"M%d 32V%d\" stroke=\"%s\"/><text x=\"%d\" y=\"24\" text-anchor=\"middle\" font-size=\"11\">%s</text>\n",
                    x, height - 8, x == TARGET_X ? "#1f2933" : "#d9dee4", x, ticks.get(i)));
        }
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            int y = TOP + i * ROW_HEIGHT;
            double length = Math.max(-2, Math.min(3, Math.log(row.margin()) / Math.log(2))) * PIXELS_PER_DOUBLING;
            svg.append(format(
                    "<text x=\"10\" y=\"%d\">%s</text><rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"14\" fill=\"%s\"/><text x=\"670\" y=\"%d\">%s</text>\n",
                    y + 12,
                    HtmlUtils.htmlEscape(row.measure(), "UTF-8"),
                    TARGET_X + Math.min(0, length),
                    y,
                    Math.max(1, Math.abs(length)),
                    row.met() ? "#2b7a78" : "#c2410c",
                    y + 12,
                    HtmlUtils.htmlEscape(row.verdict(), "UTF-8")));
        }
        return svg.append("</svg>\n").toString();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is Error Prone's own, and not a dependency.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
