//! What is constant is folded, and a shape that is not is never guessed.

use crate::{assert_error, assert_warning, findings, module, read, read_with, transitions};

#[test]
fn each_way_to_write_a_constant_means_the_same() {
    for (prelude, fields) in [
        ("const GO = 'GO' as const, to = <const>'b';", "on: { [GO]: to }"),
        ("enum E { Go = 'GO' } const enum S { B = 'b' }", "on: { [E.Go]: { target: S.B } }"),
        ("const S = Object.freeze({ all: ['a', 'b'] });", "on: { GO: S['all'][1]! }"),
        ("const { deep: { to } } = { deep: { to: 'b' } };", "on: { GO: `#m.${to}` }"),
        ("const shared = { on: { GO: 'a' } }, on = { GO: 'b' } satisfies object;", "...shared, on"),
        ("const list = [{ target: 'b' }];", "on: { ['G' + 'O']: [...list] }"),
        ("const DEV = false;", "on: { ...(DEV && { X: 'a' }), GO: DEV ? 'a' : undefined ?? 'b' }"),
        ("let to = 'b'; function other(to) { to = 'a'; }", "on: { GO: to }, entry: undefined"),
        ("const base = { GO: 'a' };", "on: Object.assign({}, base, { GO: 'b' })"),
        ("type to = string; const to = 'b';", "on: { GO: to }"),
    ] {
        assert_eq!(transitions(&read(&module(prelude, fields))), ["GO -> b"], "{prelude}");
    }
}

#[test]
fn numbers_are_worked_out() {
    let source = module(
        "const SECOND = 1_000; enum N { A = 4, B }",
        "after: { [1.5 * SECOND - 2 ** 2]: 'b', [N.B]: 'b', 16.5: 'b' }",
    );
    assert_eq!(
        transitions(&read(&source)),
        ["after 5 ms -> b", "after 1496 ms -> b", "after 17 ms -> b"]
    );
}

#[test]
fn relative_imports_are_followed_in_every_form() {
    let others = [
        ("src/names.ts", "export const GO = 'GO'; export default 'b';"),
        (
            "shared/index.js",
            "export * from '../src/names'; export { default as to } from '../src/names.js'; export * from '.';",
        ),
        ("src/old.cjs", "module.exports = { GO: 'GO', to: 'b' };"),
        ("src/data.json", r#"{"GO": "GO", "to": "b"}"#),
    ];
    for prelude in [
        "import to, { GO } from './names.js';",
        "import { GO, to } from '../shared';",
        "import * as all from '../shared'; const { GO, to } = all;",
        "const { GO, to } = require('./old.cjs');",
        "import data from './data.json'; const GO = data.GO, to = data.to;",
    ] {
        let chart = read_with(&module(prelude, "on: { [GO]: to }"), &others).unwrap();
        assert_eq!(
            (transitions(&chart), findings(&chart.import_warnings())),
            (vec!["GO -> b".to_owned()], String::new()),
            "{prelude}"
        );
    }
}

#[test]
fn a_mistake_in_an_imported_state_is_shown_in_its_own_file() {
    let source = module("import { on } from './on';", "on");
    let report =
        read_with(&source, &[("src/on.ts", "\nexport const on = { GO: 'bb' };")]).unwrap_err();
    assert!(report.to_string().contains("src/on.ts:2:25"), "{report}");
}

#[test]
fn a_missing_import_costs_only_what_depends_on_it() {
    let prelude = "import { save, ready, Events, WAIT, load, unused } from './gone';";
    let source = module(
        prelude,
        "entry: save, on: { [Events.GO]: { guard: ready, target: 'b' } }, after: { [WAIT]: 'b' }, invoke: { src: load }",
    );
    assert_eq!(transitions(&read(&source)), ["GO [ready] -> b", "after WAIT -> b"]);
    assert_warning(
        &source,
        "3: Events.GO | the value of this is not known, so it is called `GO` | it comes from `./gone`",
    );
    let states = "import { S } from '@/states'; createMachine({ initial: S.On, states: { [S.On]: { always: S.Off }, [S.Off]: {} } })";
    assert_eq!(transitions(&read(states)), ["always -> S_Off"]);
    assert_error(
        &module(prelude, "...unused"),
        "3: unused | what is spread into a state cannot be known",
    );
    assert_error(&module(prelude, "always: Events.b"), "unknown target `Events_b`");
}

#[test]
fn a_shape_that_takes_running_the_program_is_an_error_at_its_line() {
    for (prelude, fields, expected) in [
        (
            "const make = () => ({ x: {} });",
            "states: make()",
            "3: make() | `states` cannot be known without running the program: it is made by a call",
        ),
        ("", "states: { x: steps.map(make) }", "a state cannot be known"),
        ("", "on: { GO: Math.random() < 0.5 ? 'a' : 'b' }", "a transition cannot be known"),
        ("", "on: { [pick()]: 'b' }", "an event's name cannot be known"),
        ("", "on: { GO: () => ({ target: 'b' }) }", "it is code"),
        ("let to = 'a'; to = 'b';", "always: to", "`to` is changed at line 1"),
        ("const on = {}; on.GO = 'b';", "on", "`on` is changed at line 1"),
        ("const list = []; list.push('b');", "always: list", "`list` is changed"),
        (
            "const all = { to: 'b', ...more() };",
            "always: all.to",
            "a spread that is not known may set it",
        ),
    ] {
        assert_error(&module(prelude, fields), expected);
    }
    assert_error(
        "const first = 'a'; (first) => createMachine({ initial: first, states: { a: {} } })",
        "`first` gets its value when the program runs",
    );
}
