//! Strength over the generations, as an SVG that reads on a light page and on a dark one.

use crate::arena::Score;

const LEFT: f64 = 56.0;
const RIGHT: f64 = 616.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 308.0;

/// The scores as a line, in the band of their intervals.
pub(super) fn draw(title: &str, history: &[(u32, Score)]) -> String {
    let last = history.last().map_or(1, |&(generation, _)| generation.max(1));
    let x = |generation: u32| LEFT + (RIGHT - LEFT) * f64::from(generation) / f64::from(last);
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
    let points = |share: fn(Score) -> f64| {
        history.iter().map(move |&(at, score)| format!("{:.1},{:.1} ", x(at), y(share(score))))
    };
    let line: String = points(Score::share).collect();
    let upper = points(|score| score.interval()[1]).rev();
    let band: String = points(|score| score.interval()[0]).chain(upper).collect();
    let level = |percent: u32| {
        let y = y(f64::from(percent) / 100.0);
        format!(
            "<path d='M{LEFT} {y}H{RIGHT}' stroke='#d5d9df'/>\
             <text x='{}' y='{y}' dy='4' text-anchor='end'>{percent}%</text>\n",
            LEFT - 8.0
        )
    };
    let levels: String = (0..=100).step_by(25).map(level).collect();
    let tick = |at| format!("<text x='{:.1}' y='{}'>{at}</text>\n", x(at), BOTTOM + 20.0);
    let stride = last.div_ceil(8).next_multiple_of(super::MEASURE_EVERY);
    let ticks: String = (0..=last).step_by(stride as usize).map(tick).collect();
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='360' viewBox='0 0 640 360' role='img' \
         font-family='sans-serif' font-size='13' fill='#20262e' text-anchor='middle'>\n\
         <title>{title}</title>\n\
         <rect width='640' height='360' rx='8' fill='#fff'/>\n\
         <text x='{LEFT}' y='28' text-anchor='start' font-size='15'>{title}</text>\n\
         {levels}{ticks}\
         <text x='336' y='349'>Generation</text>\n\
         <polygon points='{band}' fill='#1f6fe0' opacity='.18'/>\n\
         <polyline points='{line}' fill='none' stroke='#1f6fe0' stroke-width='2' stroke-linejoin='round'/>\n\
         </svg>\n"
    )
}
