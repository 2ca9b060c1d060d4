//! Code becomes a name, and keeps its text.

use turnchart_chart::StateId;

use crate::{assert_warning, module, read, transitions};

#[test]
fn code_is_named_by_its_identifier_or_else_its_place() {
    let fields = "on: { 'form.submit': [
        { guard: ({ context }) => context.ok, actions: [assign({ n: 1 }), log('x'), save, helpers.notify, track('y')] },
        { guard: and(['typed', not(isFull)]), actions: ['a_on_form_submit', save] } ] }";
    let chart = read(&module("function save() { db.put() } const isFull = () => true;", fields));
    let expected = [
        "form.submit [a_allows_form_submit] / a_on_form_submit_2, a_on_form_submit_3, save, notify, track -> ",
        "form.submit [typed and not isFull] / a_on_form_submit, save -> ",
    ];
    assert_eq!(transitions(&chart), expected);
    assert_eq!(chart.description("a_allows_form_submit"), "({ context }) => context.ok");
    assert_eq!(chart.description("save"), "function save() { db.put() }");
}

#[test]
fn implementations_describe_their_names_and_the_last_given_wins() {
    let chart = read(
        "const shared = { beep() { sound() } };
        export default setup({
            actions: { ...shared, ...more(), count: assign({ n: 1 }), tell: sendParent({ type: 'HI' }) },
            guards: { ready: or(['x', stateIn('#m.a')]) },
            delays: { short: 2 * 50, long: ({ context }) => context.ms },
        }).createMachine({ id: 'm', initial: 'a', states: { a: {
            after: { short: { guard: 'ready', actions: ['beep', { type: 'count' }, 'tell'] }, long: {} } } },
        }).provide({ actions: { count: assign({ n: 2 }) } })",
    );
    assert_eq!(
        transitions(&chart)[0],
        "after short [x or in(#m.a)] / beep, count, send_parent(HI) -> "
    );
    let descriptions = ["beep", "count", "long"].map(|name| chart.description(name));
    assert_eq!(
        descriptions,
        ["beep() { sound() }", "assign({ n: 2 })", "({ context }) => context.ms"]
    );
    assert_eq!(chart.delays().iter().find(|delay| delay.name == "short").unwrap().ms, 100);
}

#[test]
fn built_in_actions_carry_over_where_their_events_and_ids_are_constant() {
    let fields = "on: { GO: { actions: [raise(({ event }) => ({ type: 'A' }), { delay: () => 5 }), emit({ type: 'B' }),
        sendTo(({ self }) => self, { type: 'A' }), spawnChild(kid, { id: 'k' }), stopChild('k'),
        sendTo(({ context }) => context.ref, { type: 'C' })] } }";
    let source = module("const kid = createMachine({ id: 'Kid' });", fields);
    let expected = "GO / raise(A, delay: 5), emit(B), send_self(A), spawn_child(kid, id: k), stop_child(k), a_on_go -> ";
    assert_eq!(transitions(&read(&source)), [expected]);
    assert_warning(
        &source,
        "what this `sendTo` does is code, so it becomes the ordinary action `a_on_go`",
    );
}

#[test]
fn constant_meta_is_kept_and_what_is_lost_is_named() {
    let source = module(
        "const size = 2;",
        "meta: { view: 'form', size, test: () => {} }, invoke: { src: 'load', input: { n: 1 } }",
    );
    assert_eq!(read(&source)[StateId::new(1)].meta, r#"{"size":2,"view":"form"}"#);
    assert_warning(&source, "() => {} | what is not constant here is not carried over");
    assert_warning(&source, "input | `input` is not carried over");
}

#[test]
fn constant_params_are_kept_and_others_are_named_as_lost() {
    let fields = "always: { guard: not({ type: 'over', params: { n: N } }),
        actions: [{ type: 'track', params: { what: 'a' } }, { type: 'track', params: { what: now() } }] }";
    let source = module("const N = 3;", fields);
    assert_eq!(
        transitions(&read(&source)),
        [r#"always [not 'over({"n":3})'] / track({"what":"a"}), track -> "#]
    );
    assert_warning(&source, "4: params | `params` of the action `track` is not carried over");
}
