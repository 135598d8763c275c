//! The renderers that only the command needs. Like those of [`crate::output`], they are pure.

pub(crate) mod annotations;
pub(crate) mod folder;
pub(crate) mod heat_map;
pub(crate) mod junit;
pub(crate) mod one_case;
pub(crate) mod one_case_json;
pub(crate) mod vectors;
