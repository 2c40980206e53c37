//! The field of each rule.

use crate::grid::Kind;

/// How a field states its rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `true`.
    Flag,
    /// Items with `cells`, and perhaps a `value`.
    Cells,
    /// Items with one `cell`, and perhaps a `value`.
    Cell,
    /// Items with `lines`, each of them a rule.
    Lines,
    /// In a way of its own.
    Other,
}

pub const FIELDS: &[(&str, Kind, Form)] = &[
    ("diagonal+", Kind::RisingDiagonal, Form::Flag),
    ("diagonal-", Kind::FallingDiagonal, Form::Flag),
    ("antiknight", Kind::AntiKnight, Form::Flag),
    ("antiking", Kind::AntiKing, Form::Flag),
    ("disjointgroups", Kind::Disjoint, Form::Flag),
    ("nonconsecutive", Kind::NonConsecutive, Form::Flag),
    ("negative", Kind::NegativeRatio, Form::Other),
    ("negative", Kind::NegativeXv, Form::Other),
    ("extraregion", Kind::ExtraRegion, Form::Cells),
    ("killercage", Kind::Cage, Form::Cells),
    ("difference", Kind::Difference, Form::Cells),
    ("ratio", Kind::Ratio, Form::Cells),
    ("columnindexer", Kind::ColumnIndexer, Form::Cells),
    ("rowindexer", Kind::RowIndexer, Form::Cells),
    ("odd", Kind::Odd, Form::Cell),
    ("even", Kind::Even, Form::Cell),
    ("minimum", Kind::Minimum, Form::Cell),
    ("maximum", Kind::Maximum, Form::Cell),
    ("sandwichsum", Kind::Sandwich, Form::Cell),
    ("xsum", Kind::XSum, Form::Cell),
    ("skyscraper", Kind::Skyscraper, Form::Cell),
    ("thermometer", Kind::Thermo, Form::Lines),
    ("slowthermometer", Kind::SlowThermo, Form::Lines),
    ("palindrome", Kind::Palindrome, Form::Lines),
    ("betweenline", Kind::Between, Form::Lines),
    ("whispers", Kind::Whispers, Form::Lines),
    ("renban", Kind::Renban, Form::Lines),
    ("regionsumline", Kind::RegionSum, Form::Lines),
    ("entropicline", Kind::Entropic, Form::Lines),
    ("modularline", Kind::Modular, Form::Lines),
    ("zipperline", Kind::Zipper, Form::Lines),
    ("doublearrow", Kind::DoubleArrow, Form::Lines),
    ("arrow", Kind::Arrow, Form::Other),
    ("arrow", Kind::Pill, Form::Other),
    ("xv", Kind::X, Form::Other),
    ("xv", Kind::V, Form::Other),
    ("littlekillersum", Kind::LittleKiller, Form::Other),
    ("quadruple", Kind::Quadruple, Form::Other),
    ("clone", Kind::Clone, Form::Other),
];
