//! unreadable_cells.
