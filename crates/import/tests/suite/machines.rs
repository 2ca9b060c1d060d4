//! Finding the machine in a file.

use crate::{assert_error, assert_warning, read, transitions};

const CONFIG: &str = "{ id: 'm', initial: 'a', states: { a: { on: { GO: { target: 'b', actions: () => {} } } }, b: {} } }";

#[test]
fn a_machine_is_found_however_it_is_made() {
    for (name, source) in [
        (
            "a.ts",
            "import { setup } from 'xstate'; export default setup({ types: {} as { context: {} } }).createMachine(CONFIG);",
        ),
        (
            "a.ts",
            "import { createMachine as make } from 'xstate'; const m = make<A, B>(CONFIG, {});",
        ),
        (
            "a.ts",
            "import * as x from 'xstate'; const base = x.setup({}).extend({}); export const m = base.createMachine(CONFIG).provide({});",
        ),
        (
            "a.ts",
            "const s = setup({}); const config = s.createStateConfig(CONFIG); s.createMachine({ ...config });",
        ),
        ("a.ts", "import { model } from './model'; export const m = model.createMachine(CONFIG);"),
        ("a.ts", "export const config: MachineConfig = CONFIG;"),
        ("a.ts", "export class Door { machine = createMachine(CONFIG) }"),
        (
            "a.tsx",
            "export function App() { const [s] = useMachine(() => createMachine(CONFIG)); return <p>it's {s.value}</p>; }",
        ),
        ("a.js", "const App = () => <A m={Machine(CONFIG).withContext({})} />"),
        ("a.cjs", "var _x = require('xstate'); exports.m = (0, _x.createMachine)(CONFIG);"),
        ("a.cjs", "module.exports = CONFIG"),
        (
            "a.mjs",
            "#!/usr/bin/env node\nconst { createMachine } = XState; await run(createMachine(CONFIG))",
        ),
        ("pasted", "// copied\nCONFIG;"),
        ("pasted", "createMachine(CONFIG)"),
    ] {
        let chart = turnchart_import::parse(name, &source.replace("CONFIG", CONFIG), None);
        let chart = chart.unwrap_or_else(|report| panic!("{report}"));
        assert_eq!(transitions(&chart), ["GO / a_on_go -> b"], "{source}");
    }
}

#[test]
fn the_last_exported_machine_is_meant_or_else_the_last_unless_one_is_named() {
    let id = |source: &str, wanted| {
        let source = source.replace("M(", "createMachine({ id: ").replace(");", " });");
        turnchart_import::parse("a.ts", &source, wanted)
            .map(|chart| chart.id().to_owned())
            .map_err(|report| report.to_string())
    };
    let three = "export const a = M('A'); const b = M('B'); export { b as bee }\nconst c = M('C');";
    assert_eq!(id(three, None).unwrap(), "B");
    assert_eq!(id("const a = M('A'); const c = M('C');", None).unwrap(), "C");
    assert_eq!(
        id("export function make() { return M('A'); }\nconst c = M('C');", None).unwrap(),
        "A"
    );
    for (wanted, expected) in [("a", "A"), ("C", "C"), ("c", "C"), ("bee", "B")] {
        assert_eq!(id(three, Some(wanted)).unwrap(), expected);
    }
    assert!(id(three, Some("be")).unwrap_err().contains("there is no machine `be` in this file"));
}

#[test]
fn a_file_without_a_machine_or_with_bad_syntax_says_so() {
    assert_error("export const options = { on: true };", "there is no XState machine in this file");
    assert_error(
        "const m = createMachine({\n  id: 'm'\n  states: {} })",
        "3: states | this is not TypeScript or JavaScript",
    );
}

#[test]
fn version_4_is_read() {
    let source = "import { Machine, actions, send } from 'xstate'; const { cancel, raise } = actions;
        const child = Machine({ id: 'child', on: { PING: { actions: 'pong' } } });
        export default Machine({ initial: 'a', predictableActionArguments: true,
            on: { 'done.invoke.kid': '.a' },
            states: { a: { invoke: { id: 'kid', src: 'run' }, on: {
                A: { cond: { type: 'ok' }, actions: [send('B'), send({ type: 'PING' }, { to: 'kid', delay: 5, id: 't' }), cancel('t'), raise('B')] },
                B: 'a' } } },
        }, { services: { run: (context) => child.withContext(context) } });";
    let chart = read(source);
    let expected = [
        "xstate.done.actor.kid -> a",
        "A [ok] / send_self(B), send_to(kid, PING, delay: 5, id: t), cancel(t), raise(B) -> ",
        "B -> a",
    ];
    assert_eq!(transitions(&chart), expected);
    assert_eq!(chart.child("run").unwrap().id(), "child");
    assert_warning(
        source,
        "7: 'a' | this transition stays in its state, where XState 4 would enter it again",
    );
}
