//! The chart going out: as a picture, in every export format, or in a link.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use leptos::prelude::*;
use turnchart::chart::formats::Format;
use turnchart_ui::widgets::{Button, LinkField, Look};
use turnchart_ui::{browser, route};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use crate::link;
use crate::studio::{Studio, Tab};
use crate::work::{self, Task};

/// The largest canvas that every browser draws on. Safari on a phone has the least of both.
const LONGEST_SIDE: f64 = 8_192.0;
const LARGEST_AREA: f64 = 4_096.0 * 4_096.0;
/// At a smaller scale than this, a picture's words cannot be read.
const LEGIBLE: f64 = 0.6;

/// Twice the picture's own size, or as near as a canvas holds.
fn png_scale(width: f64, height: f64) -> f64 {
    (LONGEST_SIDE / width.max(height)).min((LARGEST_AREA / (width * height)).sqrt()).min(2.0)
}

/// The picture as a PNG, and the scale that it has there.
async fn png(svg: &str) -> Result<(Vec<u8>, f64), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg)));
    JsFuture::from(image.decode()).await?;
    let size = [image.natural_width(), image.natural_height()].map(f64::from);
    let scale = png_scale(size[0], size[1]);
    let [width, height] = size.map(|side| (side * scale).floor().max(1.0));
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let url = canvas.to_data_url()?;
    let data = url.strip_prefix("data:image/png;base64,").ok_or(JsValue::NULL)?;
    Ok((STANDARD.decode(data).map_err(|_| JsValue::NULL)?, scale))
}

fn title(format: Format) -> &'static str {
    match format {
        Format::Ron => "RON",
        Format::XState => "XState JSON",
        Format::TypeScript => "TypeScript",
        Format::Scxml => "SCXML",
        Format::Mermaid => "Mermaid",
        Format::Dot => "DOT",
        other => other.name(),
    }
}

/// Offers an export as a file, and gives what to say of it.
async fn save(file: &str, text: String, mut notes: Vec<String>) -> Result<Vec<String>, JsValue> {
    let (bytes, scale) =
        if file.ends_with(".png") { png(&text).await? } else { (text.into_bytes(), 1.0) };
    if scale < LEGIBLE {
        let share = (scale * 100.0).ceil();
        notes.push(format!("A browser can draw this chart at only {share}% of its size. The SVG has all its detail."));
    }
    browser::download(file, &bytes)?;
    notes.insert(0, format!("Saved as {file}."));
    Ok(notes)
}

#[component]
pub fn Downloads(studio: Studio) -> impl IntoView {
    let said = RwSignal::new(Vec::new());
    let export = move |format: &str, ending: &str| {
        let id =
            studio.drawn.read_untracked().id.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let file = format!("{}.{ending}", id.to_lowercase());
        let task = Task::Export { format: format.to_owned() };
        work::ask(&studio.text.value().read_untracked(), &task, move |done| {
            spawn_local(async move {
                let refused = |_| vec![format!("The browser could not make {file}.")];
                said.try_set(match done {
                    Ok((text, notes)) => save(&file, text, notes).await.unwrap_or_else(refused),
                    Err(why) => vec![format!(
                        "Mend the chart first. {}",
                        why.lines().next().unwrap_or_default()
                    )],
                });
            });
        });
    };
    let exports =
        Format::ALL.iter().map(|&format| (title(format), format.name(), format.extension()));
    let formats = [("SVG", "svg", "svg"), ("PNG", "svg", "png")].into_iter().chain(exports);
    let button = |(label, format, ending): (&str, &'static str, &'static str)| {
        view! { <Button label on_press=move || export(format, ending) /> }
    };
    let lines = move || said.get().into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
    view! {
        <div class="ui-body">
            <div class="studio-choices">{formats.map(button).collect_view()}</div>
            <div role="status">{lines}</div>
        </div>
    }
}

#[component]
pub fn Share(studio: Studio) -> impl IntoView {
    let game = studio.replayed.get_value().filter(|_| studio.tab.get_untracked() == Tab::Play);
    let holds = if game.is_some() { ", and the game with all that it hides" } else { "" };
    let link = match link::write(&studio.text.value().read_untracked()) {
        Ok(chart) => route::address(
            &game.iter().fold(chart, |chart, game| link::with_game(&chart, &game.link())),
        ),
        Err(why) => {
            return view! { <p class="ui-alert">"Download it instead: "{why}"."</p> }.into_any();
        }
    };
    let (said, copied) = (RwSignal::new(""), link.clone());
    let copy = move || {
        browser::copy(&copied, move |is_copied| {
            said.try_set(if is_copied {
                "The link is copied."
            } else {
                "Copy the link from the field."
            });
        });
    };
    view! {
        <div class="ui-body">
            <p>"The link holds the chart’s whole text"{holds}". Nothing is uploaded."</p>
            <LinkField label="Link to this chart" link />
            <p class="ui-advice" role="status">{said}</p>
            <div class="ui-actions"><Button label="Copy link" look=Look::Primary on_press=copy /></div>
        </div>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_fits_a_canvas_by_its_area_as_well_as_its_sides() {
        assert_eq!(png_scale(800.0, 600.0), 2.0);
        assert_eq!(png_scale(8_192.0, 8_192.0), 0.5);
        assert_eq!(png_scale(100.0, 81_920.0), 0.1);
    }
}
