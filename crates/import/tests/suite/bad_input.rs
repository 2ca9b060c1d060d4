//! Source that is hostile, or damaged.

use turnchart_chart::formats::{Format, export};
use turnchart_machine::{Interpreter, Rng, Switches, System};

use crate::{assert_error, module, read, read_with};

#[test]
fn deep_nesting_meets_a_limit() {
    for opening in ["[", "(", "{a:", "`${", "[')',", "f(/]/,"] {
        assert_error(&format!("x = {}", opening.repeat(100_000)), "limit of 256 brackets");
    }
    for link in ["!", "a=>", "a?b:", "new ", "1+", "a.", "A<B,", "<a>", "0;else if(a)"] {
        assert_error(&format!("if(a) x = {}1", link.repeat(100_000)), "limit of 20,000 tokens");
    }
    let states = format!("{}{}", "states: { s: { ".repeat(40), "} }".repeat(40));
    assert_error(&module("", &states), "limit of 32 levels");
}

#[test]
fn nesting_within_the_limits_is_read() {
    let prelude =
        format!("const a = {}1, b = {}1{};", "!".repeat(19_000), "(".repeat(250), ")".repeat(250));
    read(&module(&prelude, "context: { a, b }"));
    read(&module(&"const x = f('(', /[(]/, `(`) // (\n".repeat(5_000), ""));
}

#[test]
fn constants_that_refer_to_each_other_are_an_error() {
    assert_error(&module("const x = y, y = x;", "always: x"), "`x` is defined in terms of itself");
    assert_error(
        &module("const s = { states: { s } };", "...s"),
        "`s` is defined in terms of itself",
    );
    assert_error(
        &module("const list = [...list];", "entry: list"),
        "`list` is defined in terms of itself",
    );
    assert_error(
        "const m = setup({ guards: { a: not('b'), b: not('a') } }).createMachine({ always: { guard: 'a' } })",
        "limit of 32 levels",
    );
    assert_error(
        "const m = setup({ actors: { m } }).createMachine({ invoke: { src: 'm' } }); export { m }",
        "in terms of itself",
    );
}

#[test]
fn constants_that_blow_up_meet_a_limit() {
    let chain = |first: &str, next: &str, links: usize| {
        let link =
            |n: usize| format!("const c{} = {};\n", n + 1, next.replace('_', &format!("c{n}")));
        format!(
            "const c0 = {first};\n{}const last = c{links};",
            (0..links).map(link).collect::<String>()
        )
    };
    for (prelude, fields, limit) in [
        (chain("['x']", "[..._, ..._]", 60), "entry: last", "1,000,000 copied entries"),
        (chain("'x'", "_ + _", 60), "always: last", "1,000,000 copied entries"),
        (chain("{}", "{ states: { a: _, b: _ } }", 30), "...last", "limit of 20,000"),
        (chain("'g'", "and([_, _])", 30), "always: { guard: last }", "2,000,000 values"),
        (chain("'b'", "_", 5_000), "always: last", "limit of 512 levels"),
    ] {
        assert_error(&module(&prelude, fields), limit);
    }
}

#[test]
fn damaged_source_never_panics() {
    const PIECES: [&str; 16] = [
        "...",
        "[",
        "]",
        "{",
        "}",
        "`",
        "'",
        "é",
        "undefined",
        "-1",
        "first",
        "root",
        "/*",
        "() => ",
        ".provide()",
        ", states: {}",
    ];
    let (mut rng, cases, mut loaded) = (Rng::default(), crate::actors::cases(), 0);
    for round in 0..600 {
        let mut words: Vec<&str> =
            cases[round % cases.len()].0.split_inclusive([' ', '\'']).collect();
        for _ in 0..=rng.below(3) {
            let (at, other) = (rng.below(words.len()), rng.below(words.len()));
            match rng.below(4) {
                0 => words[at] = PIECES[rng.below(PIECES.len())],
                1 => words[at] = "",
                2 => words[at] = words[other],
                _ => words.swap(at, other),
            }
        }
        match read_with(&words.concat(), &[]) {
            Err(report) => assert!(report.to_string().contains("error")),
            Ok(chart) => {
                loaded += 1;
                drop(chart.warnings().to_string());
                read(&export(&chart, Format::TypeScript).text);
                if let Ok(mut system) = System::start(Interpreter::new(chart), Switches::default())
                {
                    let _ = (system.send_to("", "E1"), system.advance(500));
                }
            }
        }
    }
    assert!(loaded > 30, "only {loaded} loaded");
}
