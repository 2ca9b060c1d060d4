//! The chart going out: as a picture, in every export format, or in a link.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use leptos::web_sys::{HtmlCanvasElement, HtmlImageElement};
use turnchart::chart::formats::Format;
use turnchart::prelude::*;
use turnchart::web::internal::{Button, El, address, copy, download, el, link_field};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::link;
use crate::page::Studio;
use crate::work::{self, Task};

/// Browsers draw nothing on a larger canvas.
const LONGEST_SIDE: f64 = 8_000.0;

#[wasm_bindgen]
extern "C" {
    type Context;

    #[wasm_bindgen(method, catch, js_name = drawImage)]
    fn draw_image(
        this: &Context,
        image: &HtmlImageElement,
        x: f64,
        y: f64,
        width: u32,
        height: u32,
    ) -> Result<(), JsValue>;
}

async fn png(svg: &str) -> Result<Vec<u8>, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg)));
    JsFuture::from(image.decode()).await?;
    let scale = (LONGEST_SIDE / f64::from(image.width().max(image.height()))).min(2.0);
    let [width, height] =
        [image.width(), image.height()].map(|side| (f64::from(side) * scale) as u32);
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let context: Context = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image(&image, 0.0, 0.0, width, height)?;
    let url = canvas.to_data_url()?;
    let data = url.strip_prefix("data:image/png;base64,").ok_or(JsValue::NULL)?;
    STANDARD.decode(data).map_err(|_| JsValue::NULL)
}

fn title(format: Format) -> &'static str {
    match format {
        Format::Ron => "RON",
        Format::XState => "XState JSON",
        Format::Scxml => "SCXML",
        Format::Mermaid => "Mermaid",
        Format::Dot => "DOT",
        other => other.name(),
    }
}

pub fn downloads(studio: Studio) -> El {
    let said = RwSignal::new(Vec::new());
    let save = move |format: &'static str, ending: &'static str| {
        let id =
            studio.drawn.read_untracked().id.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let file = format!("{}.{ending}", id.to_lowercase());
        let task = Task::Export { format: format.to_owned() };
        work::ask(
            &studio.drafts.text.read_untracked(),
            &task,
            move |done: Result<(String, Vec<String>), String>| {
                spawn_local(async move {
                    let lines = match done {
                        Ok((text, notes)) => {
                            let bytes = if ending == "png" {
                                png(&text).await
                            } else {
                                Ok(text.into_bytes())
                            };
                            match bytes.and_then(|bytes| download(&file, &bytes)) {
                                Ok(()) => [vec![format!("Saved as {file}.")], notes].concat(),
                                Err(_) => vec![format!("The browser could not make {file}.")],
                            }
                        }
                        Err(why) => vec![format!(
                            "Mend the chart first. {}",
                            why.lines().next().unwrap_or_default()
                        )],
                    };
                    said.try_set(lines);
                });
            },
        );
    };
    let exports =
        Format::ALL.iter().map(|&format| (title(format), format.name(), format.extension()));
    let formats = [("SVG", "svg", "svg"), ("PNG", "svg", "png")].into_iter().chain(exports);
    let buttons =
        formats.map(|(title, format, ending)| Button::new(title).on(move || save(format, ending)));
    let lines =
        move || Some(said.read().iter().map(|line| el("p").text(line)).fold(el("div"), El::add));
    el("div.ui-body")
        .add(buttons.fold(el("div.studio-choices"), El::add))
        .add(el("div").set("role", "status").slot(lines))
}

pub fn share(studio: Studio) -> El {
    let link = match link::write(&studio.drafts.text.read_untracked()) {
        Ok(fragment) => address(&fragment),
        Err(why) => return el("p.ui-alert").text(&format!("Download it instead: {why}.")),
    };
    let said = RwSignal::new("");
    let copied = move |is_copied| {
        _ = said.try_set(if is_copied {
            "The link is copied."
        } else {
            "Copy the link from the field."
        })
    };
    el("div.ui-body")
        .add(el("p").text("The link holds the chart’s whole text. Nothing is uploaded."))
        .add(link_field("Link to this chart", &link))
        .add(el("p.ui-advice").set("role", "status").says(move || said.get().to_owned()))
        .add(
            el("div.ui-actions")
                .add(Button::new("Copy link").primary().on(move || copy(&link, copied))),
        )
}
