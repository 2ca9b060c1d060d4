//! The picture's style sheet.

use crate::markup::put;

/// Each colour's name, on a light page and on a dark one.
const COLOURS: [(&str, &str, &str); 17] = [
    ("paper", "#ffffff", "#14171c"),
    ("well", "#f5f6f9", "#1b1f27"),
    ("card", "#ffffff", "#262c37"),
    ("band", "#e9ecf3", "#2a313d"),
    ("edge", "#a3acbd", "#596479"),
    ("line", "#667188", "#939eb3"),
    ("ink", "#1a2130", "#e9ecf2"),
    ("soft", "#525d73", "#adb6c7"),
    ("chip", "#e6edfb", "#243350"),
    ("event", "#1c47a0", "#b3ccff"),
    ("guard", "#844a00", "#f0c274"),
    ("lit", "#1f62e0", "#72a5ff"),
    ("glow", "#dbe8ff", "#1f3a69"),
    ("good", "#187a45", "#62cf92"),
    ("good-glow", "#ddf4e5", "#173a29"),
    ("bad", "#c0262d", "#ff8b8b"),
    ("bad-glow", "#fde6e6", "#4a2023"),
];

/// Selectors and their rules; `$name;` is a colour. The font sizes are those of `Role::font`.
const RULES: [(&str, &str); 38] = [
    ("text", "font-size:11px;fill:$soft;"),
    (".tc-name", "font-size:14px;font-weight:600;fill:$ink;"),
    (".tc-event", "font-size:12px;font-weight:600;fill:$event;"),
    (".tc-keyword", "font-style:italic;"),
    (".tc-guard", "fill:$guard;"),
    (".tc-detail,.tc-effect", "fill:$ink;"),
    (".tc-label,.tc-middle", "text-anchor:middle;"),
    (".tc-box", "fill:$card;stroke:$line;stroke-width:1.25;"),
    (".tc-open>.tc-box", "fill:$well;stroke:$edge;"),
    (".tc-open.tc-even>.tc-box", "fill:$paper;"),
    (".tc-root.tc-state>.tc-box", "fill:$paper;stroke:$edge;"),
    (".tc-region>.tc-box", "stroke-dasharray:7 4;"),
    (".tc-band", "fill:$band;"),
    (".tc-ring,.tc-sign", "fill:none;stroke:$line;stroke-width:1.25;"),
    (".tc-sign", "stroke:$ink;stroke-linecap:round;stroke-linejoin:round;"),
    (".tc-dot", "fill:$ink;"),
    (".tc-arrow", "fill:none;stroke:$line;stroke-width:1.25;"),
    (".tc-head", "fill:$line;"),
    (".tc-fallback>.tc-arrow", "stroke-dasharray:4 3;"),
    (".tc-chip", "fill:$chip;"),
    (".tc-unprompted>.tc-chip", "fill:$card;stroke:$edge;stroke-width:.75;"),
    (".tc-row,.tc-fold>rect", "fill:transparent;fill-opacity:0;"),
    (".tc-fold", "cursor:pointer;"),
    (".tc-state.tc-taken>.tc-box", "stroke:$lit;stroke-width:2;"),
    (".tc-state.tc-active:not(.tc-root)>.tc-box", "stroke:$lit;stroke-width:2.25;"),
    (".tc-active.tc-shut>.tc-box,.tc-active:not(.tc-root)>.tc-band", "fill:$glow;"),
    (".tc-taken>.tc-arrow", "stroke:$lit;stroke-width:2.5;"),
    (".tc-taken>.tc-head", "fill:$lit;stroke:$lit;"),
    (
        ".tc-taken>.tc-chip,.tc-taken>.tc-row",
        "fill:$glow;fill-opacity:1;stroke:$lit;stroke-width:2;",
    ),
    (".tc-covered>.tc-arrow,.tc-state.tc-covered>.tc-box", "stroke:$good;"),
    (".tc-covered>.tc-head", "fill:$good;"),
    (".tc-covered>.tc-chip,.tc-covered>.tc-row", "fill:$good-glow;fill-opacity:1;stroke:$good;"),
    (".tc-covered.tc-shut>.tc-box,.tc-covered>.tc-band", "fill:$good-glow;"),
    (
        ".tc-refused>.tc-arrow,.tc-missed>.tc-arrow,.tc-state.tc-missed>.tc-box",
        "stroke:$bad;stroke-width:2;stroke-dasharray:3 3;",
    ),
    (".tc-refused>.tc-head,.tc-missed>.tc-head", "fill:$bad;"),
    (
        ".tc-refused>.tc-chip,.tc-refused>.tc-row,.tc-missed>.tc-chip,.tc-missed>.tc-row",
        "fill:$bad-glow;fill-opacity:1;stroke:$bad;stroke-width:1.5;",
    ),
    (".tc-missed.tc-shut>.tc-box,.tc-missed>.tc-band", "fill:$bad-glow;"),
    (".tc-refused .tc-guard", "fill:$bad;text-decoration:line-through;"),
];

/// The style sheet. Its rules reach nothing outside the picture.
///
/// The light colours come first and plainly, for the converters and editors that know no CSS
/// variables. Browsers go on to the variables.
pub(crate) fn sheet(embedded: bool) -> String {
    let mut css = String::from(
        ".tc-chart{font-family:system-ui,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;\
         letter-spacing:0;word-spacing:0;direction:ltr",
    );
    css += if embedded { "}\n" } else { ";color-scheme:light dark}\n" };
    rules(&mut css, |(_, light, _)| light.to_owned());
    css += "@supports (color:light-dark(red,red)){\n";
    rules(&mut css, |(name, light, dark)| format!("var(--tc-{name},light-dark({light},{dark}))"));
    css + "}"
}

fn rules(css: &mut String, colour: impl Fn((&str, &str, &str)) -> String) {
    let colours = COLOURS.map(|entry| (format!("${};", entry.0), colour(entry) + ";"));
    for (selectors, rule) in RULES {
        let fill_in = |rule: String, (name, value): &(String, String)| rule.replace(name, value);
        let rule = colours.iter().fold(rule.to_owned(), fill_in);
        put!(*css, ".tc-chart {}{{{rule}}}\n", selectors.replace(',', ",.tc-chart "));
    }
}
