//! What the pictures share: a frame and its styles.

use crate::escape;

/// The picture brings its own background, so it reads on any page, and follows the reader's theme.
const STYLE: &str = "\
text{font:12px system-ui,sans-serif;fill:#424a53}.title{font-size:14px;font-weight:600;fill:#1f2328}\
.page{fill:#fff;stroke:#d0d7de}.grid{stroke:#e3e7eb}.empty{fill:#eaeef2}.bar{fill:#0969da}\
.old{fill:#8c959f}.band{fill:#8c959f;stroke:#8c959f;opacity:.3}.line{fill:none;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}\
.c0{stroke:#0969da}.c1{stroke:#d55e00}.c2{stroke:#009e73}.c3{stroke:#8250df}.c4{stroke:#b88700}.c5{stroke:#cc79a7}.c6{stroke:#3aa5dc}.c7{stroke:#1f2328}.grey{stroke:#8c959f}\
.d1{stroke-dasharray:9 5}.d2{stroke-dasharray:1 4}.d3{stroke-dasharray:10 4 1 4}.thin{stroke-width:1.3}.small{font-size:11px;opacity:.8}.cross{stroke-dasharray:none;stroke-width:1.5}\
@media(prefers-color-scheme:dark){text{fill:#b1bac4}.title{fill:#e6edf3}.page{fill:#0d1117;stroke:#30363d}\
.grid{stroke:#262c36}.empty{fill:#21262d}.bar{fill:#4493f8}.c0{stroke:#4493f8}.c1{stroke:#f0883e}.c2{stroke:#2fc79b}.c3{stroke:#ab7df8}.c4{stroke:#e3c341}.c6{stroke:#8fd9f5}.c7{stroke:#e6edf3}}";

pub(crate) struct Svg(String);

impl Svg {
    pub(crate) fn new(width: f64, height: f64, title: &str) -> Self {
        let mut svg = Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
             <title>{}</title>\n<style>{STYLE}</style>\n",
            escape::xml(title)
        ));
        svg.rect((0.5, 0.5), (width - 1.0, height - 1.0), "class=\"page\" rx=\"6\"");
        svg.text((20.0, 28.0), "class=\"title\"", title);
        svg
    }

    pub(crate) fn rect(
        &mut self,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
        attributes: &str,
    ) {
        let [x, y, width, height] = [x, y, width, height].map(tidy);
        self.0 += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {attributes}/>\n"
        );
    }

    pub(crate) fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: &str) {
        self.0 += &format!(
            "<text x=\"{}\" y=\"{}\" {attributes}>{}</text>\n",
            tidy(x),
            tidy(y),
            escape::xml(text)
        );
    }

    /// A line through `points`. A single point is drawn as a dot.
    pub(crate) fn line(&mut self, points: &[(f64, f64)], class: &str) {
        let doubled = points.iter().take(1).filter(|_| points.len() == 1);
        let points: Vec<String> = points
            .iter()
            .chain(doubled)
            .map(|&(x, y)| format!("{},{}", tidy(x), tidy(y)))
            .collect();
        let dot = if points.first() == points.last() { " style=\"stroke-width:7\"" } else { "" };
        if !points.is_empty() {
            self.0 +=
                &format!("<polyline class=\"{class}\" points=\"{}\"{dot}/>\n", points.join(" "));
        }
    }

    pub(crate) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

pub(crate) const START: &str = "text-anchor=\"start\"";
pub(crate) const MIDDLE: &str = "text-anchor=\"middle\"";
pub(crate) const END: &str = "text-anchor=\"end\"";

fn tidy(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}
