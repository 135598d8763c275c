//! The cells of a folded board as numbered nodes, each with its eight neighbours.

use std::ops::Range;

use knight_board::Square;

use crate::error::Error;
use crate::folded_board::{Cell, FoldedBoard, JUMPS};

/// The node that stands for everything off the board. Its count is always 0.
const OFF: u32 = 0;
/// The start of a graph that was built around one.
pub(crate) const START: usize = 1;

#[derive(Debug)]
pub(crate) struct Graph {
    folded: FoldedBoard,
    /// The node of each cell in the folded board's extent, row by row.
    nodes: Vec<u32>,
    cells: Vec<Cell>,
    pub(crate) neighbours: Vec<[u32; 8]>,
    /// For each number of moves from the start, nodes that include all where those moves can end.
    reach: Vec<Range<usize>>,
    /// Whether `reach` takes turns between two colours.
    alternates: bool,
}

impl Graph {
    /// Every cell of `folded`.
    pub(crate) fn whole(folded: FoldedBoard) -> Result<Self, Error> {
        let mut graph = Self::empty(folded)?;
        let (rows, cols) = folded.extent();
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            if folded.canonical(cell) == Some(cell) {
                graph.add(cell);
            }
        }
        graph.reach.push(START..graph.cells.len());
        Ok(graph.linked())
    }

    /// The cells within `moves` of `start`, nearest first, so that those within fewer moves are
    /// one run of nodes. Where colours alternate, the start's colour comes first.
    pub(crate) fn around(folded: FoldedBoard, start: Square, moves: u64) -> Result<Self, Error> {
        let mut graph = Self { alternates: folded.alternates(), ..Self::empty(folded)? };
        let layers = graph.layers(start, moves);
        let found = graph.cells.split_off(START);
        graph.reach = vec![0..0; layers.len()];
        for colour in 0..graph.period() {
            let first = graph.cells.len();
            for (distance, layer) in layers.iter().enumerate().skip(colour).step_by(graph.period())
            {
                found[layer.start - START..layer.end - START]
                    .iter()
                    .for_each(|&cell| graph.add(cell));
                graph.reach[distance] = first..graph.cells.len();
            }
        }
        Ok(graph.linked())
    }

    /// Adds nodes breadth first, and returns those at each distance: at least two runs.
    fn layers(&mut self, start: Square, moves: u64) -> Vec<Range<usize>> {
        self.add(self.folded.cell(start).expect("the start of a case is on its board"));
        let mut layer = START..self.cells.len();
        let mut layers = vec![layer.clone()];
        while !layer.is_empty() && layers.len() as u64 <= moves.max(1) {
            for node in layer.clone() {
                for next in self.jumps(self.cells[node]).into_iter().flatten() {
                    if self.nodes[self.slot(next)] == OFF {
                        self.add(next);
                    }
                }
            }
            layer = layer.end..self.cells.len();
            // In row order, neighbouring nodes read neighbouring memory.
            self.cells[layer.clone()].sort_unstable();
            layers.push(layer.clone());
        }
        layers
    }

    fn empty(folded: FoldedBoard) -> Result<Self, Error> {
        let (rows, cols) = folded.extent();
        let slots = rows.checked_mul(cols).filter(|&slots| slots < i64::from(u32::MAX));
        let nodes = vec![OFF; slots.ok_or(Error::TooManySquares)? as usize];
        let mut cells = Vec::with_capacity(folded.cells() as usize + START);
        cells.push((-3, -3));
        let (neighbours, reach) = Default::default();
        Ok(Self { folded, nodes, cells, neighbours, reach, alternates: false })
    }

    fn slot(&self, (row, col): Cell) -> usize {
        (row * self.folded.extent().1 + col) as usize
    }

    fn add(&mut self, cell: Cell) {
        let slot = self.slot(cell);
        self.nodes[slot] = self.cells.len() as u32;
        self.cells.push(cell);
    }

    fn jumps(&self, (row, col): Cell) -> [Option<Cell>; 8] {
        JUMPS.map(|(down, right)| self.folded.canonical((row + down, col + right)))
    }

    fn linked(mut self) -> Self {
        let node = |cell: Option<Cell>| cell.map_or(OFF, |cell| self.nodes[self.slot(cell)]);
        self.neighbours = self.cells.iter().map(|&cell| self.jumps(cell).map(node)).collect();
        self
    }

    /// The node of a square of the board, if the graph has it.
    #[inline]
    pub(crate) fn node(&self, square: Square) -> Option<usize> {
        let node = self.nodes[self.slot(self.folded.cell(square)?)];
        (node != OFF).then_some(node as usize)
    }

    /// One of the squares that a node of a folded board stands for.
    pub(crate) fn square(&self, node: usize) -> Square {
        let (row, col) = self.cells[node];
        let square = Square::new(row as u64, col as u64);
        assert_eq!(self.node(square), Some(node), "a cell has the place of its first square");
        square
    }

    /// How many squares `node` stands for.
    pub(crate) fn copies(&self, node: usize) -> u32 {
        self.folded.copies(self.cells[node])
    }

    /// After how many moves the knight can be on the same nodes again.
    pub(crate) fn period(&self) -> usize {
        if self.alternates { 2 } else { 1 }
    }

    /// No node is further than this from the start.
    pub(crate) fn depth(&self) -> u64 {
        self.reach.len() as u64 - 1
    }

    /// Nodes that include all where `moves` moves from the start can end.
    pub(crate) fn within(&self, moves: u64) -> Range<usize> {
        let depth = self.depth();
        let furthest = depth - u64::from(self.alternates && moves % 2 != depth % 2);
        self.reach[moves.min(furthest) as usize].clone()
    }
}
