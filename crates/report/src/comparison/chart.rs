//! The RMS error of each implementation against k, on one plot.

use knight_judge::verdict::estimate;
use knight_judge::wording::plural;

use super::Ranking;
use super::reports::PLAIN_LOOPS;
use crate::escape::shortened;
use crate::facts;
use crate::plot::{Errors, Plot, band, band_legend, legend, pooled};
use crate::svg::{START, Svg};

const PLOT: [f64; 4] = [84.0, 76.0, 590.0, 400.0];
const LEGEND_LEFT: f64 = 614.0;
const LEGEND_PITCH: f64 = 34.0;
const SMALL: &str = "class=\"small\"";
/// Lines differ in their dashes as well as their colours, so that they can be told apart in print.
const COLOURS: usize = 8;
const DASHES: usize = 4;

impl Ranking {
    pub fn svg(&self) -> String {
        let theirs = self.implementations.iter().enumerate().map(|(at, one)| {
            (one, format!("line c{} d{}", at % COLOURS, (at + at / COLOURS) % DASHES))
        });
        let ours =
            self.for_scale.iter().zip(["line grey thin d2", "line grey thin"].map(str::to_owned));
        let lines: Vec<_> =
            theirs.chain(ours).map(|(one, class)| (one, class, pooled(&one.by_moves))).collect();

        let height = (PLOT[3] + 52.0).max(PLOT[1] + LEGEND_PITCH * lines.len() as f64 + 44.0);
        let mut svg = Svg::new(880.0, height, "Rounding error by the number of moves");
        let is_pooled = lines.iter().any(|(one, _, pools)| pools.len() < one.by_moves.len());
        let pooling = if is_pooled { ", with neighbouring k pooled" } else { "" };
        let conclusion = self.conclusion().or(self.errors.first().cloned()).unwrap_or_default();
        let subtitle = format!("{}{pooling}. {conclusion}", plural(self.cases(), "case"));
        svg.text((20.0, 48.0), START, &shortened(&subtitle, 135));

        let all: Vec<Errors> = lines.iter().flat_map(|line| line.0.by_moves.clone()).collect();
        let fullest = lines.iter().rev().map(|line| &line.2).max_by_key(|pools| pools.len());
        let band = self.yardstick.as_ref().zip(fullest).map(|(plain, pools)| band(plain, pools));
        let band = band.unwrap_or_default();
        let values = lines.iter().flat_map(|line| &line.2).map(|pool| pool.rms);
        let values: Vec<f64> = values.chain(band.iter().map(|(_, range)| range[1])).collect();
        let axis = format!("RMS error in ULPs of {}", self.unit.name());
        let plot = Plot::new(&mut svg, PLOT, &all, &values, &axis);
        plot.band(&mut svg, &band);

        // Each entry of the legend has a name, and its RMS in small print below.
        let place = |entry: usize| (LEGEND_LEFT, PLOT[1] + 8.0 + LEGEND_PITCH * entry as f64);
        let below = |entry: usize| (LEGEND_LEFT + 38.0, place(entry).1 + 14.0);
        if let Some(yardstick) = &self.yardstick {
            band_legend(&mut svg, place(lines.len()), PLAIN_LOOPS);
            svg.text(below(lines.len()), SMALL, &format!("RMS {}", facts::range(yardstick)));
        }
        for (one, class, pools) in lines.iter().rev() {
            plot.line(&mut svg, pools.iter().map(|pool| (pool.moves, pool.rms)), class);
            plot.mark_infinite(&mut svg, &one.by_moves, class);
        }
        for (at, (one, class, _)) in lines.iter().enumerate() {
            // The end of a long path tells files apart better than its start.
            let hidden = one.name.chars().count().saturating_sub(32);
            let name = (hidden > 0).then_some('…').into_iter().chain(one.name.chars().skip(hidden));
            legend(&mut svg, place(at), class, &name.collect::<String>());
            let rms = one.rms.map(|rms| format!("RMS {}", estimate(rms, one.uncertainty)));
            svg.text(below(at), SMALL, rms.as_deref().unwrap_or("no RMS"));
        }
        svg.finish()
    }
}
