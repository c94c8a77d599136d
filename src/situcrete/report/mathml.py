"""A formula as MathML, from its own tree. The HTML holds this, and Word's and the PDF's are made from it."""

import ast
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element

from situcrete.core.formula import Formula

_GREEK = dict(
    zip(
        (
            "alpha",
            "beta",
            "gamma",
            "delta",
            "epsilon",
            "eta",
            "lambda_",
            "mu",
            "nu",
            "pi",
            "rho",
            "sigma",
            "tau",
        ),
        "αβγδεηλμνπρστ",
        strict=True,
    )
)
# "f_ck" and "S2" have a subscript; a column called "water_cement" has none.
_SUBSCRIPTED = re.compile(rf"([^\W\d_]{{1,2}}|{'|'.join(_GREEK)})(?:_(\w+)|(\d+))")
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "/"}
_LONGEST = 24  # characters
_SUM, _PRODUCT, _ATOM = range(3)


def equation(
    symbol: str, formula: Formula | None, *values: Mapping[str, float] | None, figures: int = 5
) -> Element:
    """The symbol, equal to the formula with each set of `values` put in. None puts in nothing."""
    texts = dict.fromkeys(formula.text(numbers, figures=figures) for numbers in values) if formula else {}
    sides = [_symbol(symbol)] if symbol else []
    for text in texts:
        source = text.replace("^", "**").replace("×", "*")
        sides.append(_elements(ast.parse(source, mode="eval").body, source)[0])
    return _element("math", *[part for side in sides for part in (_leaf("mo", "="), *side)][1:])


def pieces(math: Element) -> list[Element | str]:
    """A long equation cut at its signs, which become text, since few programs wrap one themselves."""
    parts: list[Element | str] = [piece := Element("math")]
    is_long = _length(math) > _LONGEST
    for element in math:
        is_sign = element.text in ("=", "+", "−") and not element.attrib
        piece_is_long_enough = _length(piece) > _LONGEST / 4
        if is_long and is_sign and piece_is_long_enough:
            parts += [f" {element.text} ", piece := Element("math")]
        else:
            piece.append(element)
    return parts


def _length(element: Element) -> int:
    return len("".join(element.itertext()))


def _symbol(text: str) -> list[Element]:
    if found := _SUBSCRIPTED.fullmatch(text):
        base, below = _leaf("mi", _GREEK.get(found[1], found[1])), (found[2] or found[3]).replace("_", ",")
        return [_element("msub", base, _leaf("mtext", below))]
    return [_leaf("mi", _GREEK.get(text, text))]


def _leaf(tag: str, text: str) -> Element:
    leaf = Element(tag)
    leaf.text = text
    return leaf


def _element(tag: str, *children: Element) -> Element:
    element = Element(tag)
    element.extend(children)
    return element


def _fenced(inside: list[Element], fences: str = "()") -> Element:
    return _element("mrow", _leaf("mo", fences[0]), *inside, _leaf("mo", fences[1]))


def _elements(node: Any, source: str, inline: bool = False) -> tuple[list[Element], int]:
    """A part of the formula, and how tightly it binds. An exponent is `inline`: it has no fraction bar."""

    def part(child: ast.expr, least: int = _SUM, inline: bool = inline) -> list[Element]:
        elements, tightness = _elements(child, source, inline)
        return elements if tightness >= least else [_fenced(elements)]

    def structure(tag: str, *parts: list[Element]) -> tuple[list[Element], int]:
        return [_element(tag, *(_element("mrow", *elements) for elements in parts))], _PRODUCT

    match node:
        case ast.Name(name):
            return _symbol(name), _ATOM
        case ast.UnaryOp(_, operand):
            minus = _leaf("mo", "−")
            minus.set("form", "prefix")
            return [minus, *part(operand, _PRODUCT)], _SUM
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            return [*part(left), _leaf("mo", _SIGNS[type(sign)]), *part(right, _PRODUCT)], _SUM
        case ast.BinOp(left, ast.Pow(), right):
            return structure("msup", part(left, _ATOM), part(right, inline=True))
        case ast.BinOp(left, ast.Div(), right) if not inline:
            return structure("mfrac", part(left), part(right))
        case ast.BinOp(left, sign, right):
            first = part(left, _SUM if isinstance(left, ast.UnaryOp) else _PRODUCT)
            second = part(right, _ATOM if isinstance(sign, ast.Div) else _PRODUCT)
            return [*first, _leaf("mo", _SIGNS[type(sign)]), *second], _PRODUCT
        case ast.Call(ast.Name("sqrt"), [inner]):
            return structure("msqrt", part(inner))
        case ast.Call(ast.Name("abs"), [inner]):
            return [_fenced(part(inner), "||")], _ATOM
        case ast.Call(ast.Name(name), arguments):
            inside = [item for argument in arguments for item in (_leaf("mo", ","), *part(argument))][1:]
            common_logarithm = _element("msub", _leaf("mi", "log"), _leaf("mn", "10"))
            return [common_logarithm if name == "log10" else _leaf("mi", name), _fenced(inside)], _PRODUCT
    # A number keeps the digits that `Formula.text` gave it.
    digits, _, exponent = str(ast.get_source_segment(source, node)).partition("e")
    if not exponent:
        return [_leaf("mn", digits)], _ATOM
    ten = _element("msup", _leaf("mn", "10"), _leaf("mn", str(int(exponent)).replace("-", "−")))
    return [_leaf("mn", digits), _leaf("mo", "×"), ten], _PRODUCT
