//! Parsing an expression. The syntax is a small part of Python's, and nothing is ever run as code.

use itertools::Itertools;

use super::error::offset;
use super::expression::{DEEPEST, Expression, LARGEST_VALUE, MOST_NODES, Operator, Variable};
use super::{RuleError, Spot};

const KEYWORDS: [&str; 10] =
    ["and", "or", "not", "if", "else", "in", "abs", "min", "max", "distinct"];
/// Signs of other languages, each with what to write instead.
const FOREIGN_SIGNS: [(&str, &str); 9] = [
    ("=", "`==`"),
    ("/", "`//`, which rounds down"),
    ("**", "a product such as `a * a`"),
    ("^", "a product such as `a * a`"),
    ("&&", "`and`"),
    ("||", "`or`"),
    ("<>", "`!=`"),
    ("=>", "`>=`"),
    ("=<", "`<=`"),
];

/// `letters` says how many of `a`, `b` and `c` may stand for cells.
pub(super) fn parse(text: &str, letters: u8) -> Result<Expression, RuleError> {
    check_words(text, letters)?;
    check_signs(text)?;
    let expression = python::whole(text).map_err(|error| {
        // The grammar names only what may close or start a part. Any operator could stand before a closer.
        let wanted = error
            .expected
            .tokens()
            .filter(|&token| token != "EOF")
            .map(|token| token.replace('"', "`"))
            .collect_vec();
        let expected = match wanted.iter().any(|token| token.starts_with("a ")) {
            true => wanted.iter().filter(|token| token.starts_with("a ")).join(" or "),
            false => ["an operator".into()].into_iter().chain(wanted).join(" or "),
        };
        RuleError::expected(&expected, &text[error.location.offset..], text)
    })?;
    match expression.extent() {
        extent if extent.depth > DEEPEST => Err(RuleError::at(0, too_deep())),
        extent if extent.nodes > MOST_NODES => Err(RuleError::at(
            0,
            format!("an expression has at most {MOST_NODES} numbers, cells and operators"),
        )),
        _ => Ok(expression),
    }
}

fn too_deep() -> String {
    format!("an expression has at most {DEEPEST} operators or parentheses within each other")
}

fn variable(word: &str) -> Option<Variable> {
    match word.as_bytes() {
        [letter @ b'a'..=b'c'] => Some(Variable::Letter(letter - b'a')),
        _ => Spot::named(word).map(Variable::Cell),
    }
}

/// An unknown name or a huge number deserves a better message than the grammar would give.
fn check_words(text: &str, letters: u8) -> Result<(), RuleError> {
    for word in text.split(|sign: char| !sign.is_alphanumeric() && sign != '_') {
        let expected = match variable(word) {
            _ if word.is_empty() || KEYWORDS.contains(&word) => continue,
            Some(Variable::Cell(_)) => continue,
            Some(Variable::Letter(nth)) if nth < letters => continue,
            _ if word.parse().is_ok_and(|number: i64| number <= LARGEST_VALUE) => continue,
            _ if word.bytes().all(|sign| sign.is_ascii_digit()) => {
                format!("a number up to {LARGEST_VALUE}")
            }
            _ => {
                let letters = ["`a`, ", "`b`, ", "`c`, "][..usize::from(letters)].concat();
                format!("{letters}a cell such as r3c7, a number, `abs`, `min`, `max` or `distinct`")
            }
        };
        return Err(RuleError::expected(&expected, word, text));
    }
    Ok(())
}

/// This also bounds how deep the grammar recurses.
fn check_signs(text: &str) -> Result<(), RuleError> {
    for sign in text.split(|sign: char| !"=/*^&|<>!".contains(sign)) {
        if let Some((_, instead)) = FOREIGN_SIGNS.iter().find(|(foreign, _)| *foreign == sign) {
            return Err(RuleError::at(
                offset(sign, text),
                format!("expected {instead}, found `{sign}`"),
            ));
        }
    }
    let mut depth: u32 = 0;
    for (byte, sign) in text.match_indices(['(', '[', ')', ']']) {
        depth = if "([".contains(sign) { depth + 1 } else { depth.saturating_sub(1) };
        // In the canonical form, `in` has two pairs of parentheses.
        if depth > 2 * DEEPEST {
            return Err(RuleError::at(byte, too_deep()));
        }
    }
    Ok(())
}

fn unary(operator: Operator, operand: Expression) -> Expression {
    Expression::apply(operator, [operand])
}

/// An operator on several operands, or the one operand by itself.
fn joined(operator: Operator, operands: Vec<Expression>) -> Expression {
    operands.into_iter().exactly_one().unwrap_or_else(|all| Expression::apply(operator, all))
}

/// A run of `*`, `//` and `%`, from left to right.
fn product(first: Expression, rest: Vec<(&str, Expression)>) -> Expression {
    let mut factors = vec![first];
    for (sign, operand) in rest {
        let operator = match sign {
            "//" => Operator::Quotient,
            "%" => Operator::Remainder,
            _ => {
                factors.push(operand);
                continue;
            }
        };
        factors = vec![Expression::apply(operator, [joined(Operator::Multiply, factors), operand])];
    }
    joined(Operator::Multiply, factors)
}

/// A chain of comparisons, which may end in `in` or, if the flag is set, `not in`.
fn comparison(
    mut left: Expression,
    rest: Vec<(&str, Expression)>,
    membership: Option<(bool, Vec<Expression>)>,
) -> Expression {
    let mut links: Vec<Expression> = Vec::new();
    for (sign, right) in rest {
        let (one, other) = (std::mem::replace(&mut left, right.clone()), right);
        links.push(match sign {
            "<" => Expression::apply(Operator::Less, [one, other]),
            ">" => Expression::apply(Operator::Less, [other, one]),
            "<=" => Expression::apply(Operator::AtMost, [one, other]),
            ">=" => Expression::apply(Operator::AtMost, [other, one]),
            "==" => Expression::apply(Operator::Equal, [one, other]),
            _ => unary(Operator::Not, Expression::apply(Operator::Equal, [one, other])),
        });
    }
    match membership {
        Some((is_denied, members)) => {
            let is_member = Expression::apply(Operator::In, [left].into_iter().chain(members));
            links.push(if is_denied { unary(Operator::Not, is_member) } else { is_member });
        }
        None if links.is_empty() => return left,
        None => {}
    }
    joined(Operator::And, links)
}

/// `first if c else second if d else third`, where `rest` has `(c, second)` and `(d, third)`.
fn conditional(first: Expression, rest: Vec<(Expression, Expression)>) -> Expression {
    let mut operands = vec![first];
    for (condition, otherwise) in rest {
        operands.insert(operands.len() - 1, condition);
        operands.push(otherwise);
    }
    joined(Operator::If, operands)
}

peg::parser! {
    /// Each token takes the spaces after it.
    grammar python() for str {
        pub rule whole() -> Expression = _ whole:expression() { whole }

        rule expression() -> Expression
            = first:disjunction() rest:(keyword("if") condition:disjunction() otherwise() result:disjunction() { (condition, result) })*
            { conditional(first, rest) }

        rule otherwise() = keyword("else") / expected!("`else`")

        rule disjunction() -> Expression = all:(conjunction() ++ keyword("or")) { joined(Operator::Or, all) }

        rule conjunction() -> Expression = all:(denial() ++ keyword("and")) { joined(Operator::And, all) }

        rule denial() -> Expression
            = nots:keyword("not")* operand:compared()
            { nots.iter().fold(operand, |inner, ()| unary(Operator::Not, inner)) }

        rule compared() -> Expression
            = first:sum() rest:(sign:comparator() operand:sum() { (sign, operand) })* last:membership()?
            { comparison(first, rest, last) }

        rule comparator() -> &'input str = quiet!{ sign:$("<=" / ">=" / "==" / "!=" / "<" / ">") _ { sign } }

        rule membership() -> (bool, Vec<Expression>)
            = denied:keyword("not")? keyword("in") members:tuple() { (denied.is_some(), members) }

        rule sum() -> Expression
            = first:term() rest:(is_taken:sign() term:term() { if is_taken { unary(Operator::Negate, term) } else { term } })*
            { joined(Operator::Add, [vec![first], rest].concat()) }

        /// Whether it is a minus.
        rule sign() -> bool = quiet!{ sign:['+' | '-'] _ { sign == '-' } }

        rule term() -> Expression
            = first:factor() rest:(sign:quiet!{ $("*" / "//" / "%") } _ operand:factor() { (sign, operand) })*
            { product(first, rest) }

        rule factor() -> Expression
            = signs:sign()* operand:atom()
            { signs.iter().filter(|&&is_minus| is_minus).fold(operand, |inner, _| unary(Operator::Negate, inner)) }

        rule atom() -> Expression
            = keyword("abs") open() operand:expression() ")" _ { unary(Operator::Abs, operand) }
            / keyword("min") operands:tuple() { Expression::apply(Operator::Min, operands) }
            / keyword("max") operands:tuple() { Expression::apply(Operator::Max, operands) }
            / keyword("distinct") operands:tuple() { Expression::apply(Operator::Distinct, operands) }
            / quiet!{ "(" } _ first:expression() rest:bracketed() { rest(first) }
            / quiet!{ word:word() {? word.parse().map(Expression::Number).or(Err("")) } }
            / quiet!{ word:word() {? variable(word).map(Expression::Variable).ok_or("") } }
            / expected!("a number, a cell or `(`")

        /// What follows the first expression in parentheses: their end, or the rest of a tuple and its index.
        rule bracketed() -> Box<dyn FnOnce(Expression) -> Expression>
            = ")" _ !"[" { Box::new(|only| only) }
            / rest:(comma() item:expression() { item })* comma()? ")" _ index_start() index:expression() "]" _
            { Box::new(|first| Expression::apply(Operator::Index, [index, first].into_iter().chain(rest))) }

        rule tuple() -> Vec<Expression> = open() items:(expression() ++ comma()) comma()? ")" _ { items }

        rule open() = quiet!{ "(" } _ / expected!("a list in parentheses")
        rule index_start() = quiet!{ "[" } _ / expected!("a tuple's index, in square brackets")
        rule comma() = quiet!{ "," } _
        rule keyword(wanted: &str) -> () = quiet!{ word:word() {? (word == wanted).then_some(()).ok_or("") } }
        rule word() -> &'input str = word:$(['a'..='z' | 'A'..='Z' | '0'..='9']+) _ { word }
        rule _() = quiet!{ [' ' | '\t' | '\r' | '\n']* }
    }
}
