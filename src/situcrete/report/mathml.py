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
_LONGEST = 24  # characters
_SUM, _PRODUCT, _ATOM = range(3)


def equation(
    symbol: str, formula: Formula | None, *values: Mapping[str, float] | None, figures: int = 5
) -> Element:
    """The symbol, equal to the formula with each set of `values` put in. None puts in nothing."""
    texts = dict.fromkeys(formula.text(numbers, figures=figures) for numbers in values) if formula else {}
    sides = [_symbol(symbol)] if symbol else []
    sides += [_Setter(text.replace("^", "**").replace("×", "*")).row() for text in texts]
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


class _Setter:
    """Numbers keep the digits that `Formula.text` gave them."""

    def __init__(self, source: str) -> None:
        self.source = source

    def row(self) -> list[Element]:
        return self._set(ast.parse(self.source, mode="eval").body)[0]

    def _set(self, node: Any, inline: bool = False) -> tuple[list[Element], int]:
        """The elements, and how tightly they bind. An exponent is `inline`: it has no fraction bar."""

        def part(child: ast.expr, least: int = _SUM, inline: bool = inline) -> list[Element]:
            elements, tightness = self._set(child, inline)
            return elements if tightness >= least else [_fenced(elements)]

        match node:
            case ast.Name(name):
                return _symbol(name), _ATOM
            case ast.UnaryOp(_, operand):
                sign = _leaf("mo", "−")
                sign.set("form", "prefix")
                return [sign, *part(operand, _PRODUCT)], _SUM
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return [
                    *part(left),
                    _leaf("mo", "+−"[isinstance(sign, ast.Sub)]),
                    *part(right, _PRODUCT),
                ], _SUM
            case ast.BinOp(left, ast.Pow(), right):
                base, power = (
                    _element("mrow", *part(left, _ATOM)),
                    _element("mrow", *part(right, inline=True)),
                )
                return [_element("msup", base, power)], _PRODUCT
            case ast.BinOp(left, ast.Div(), right) if not inline:
                return [
                    _element("mfrac", _element("mrow", *part(left)), _element("mrow", *part(right)))
                ], _PRODUCT
            case ast.BinOp(left, sign, right):
                signed, divides = isinstance(left, ast.UnaryOp), isinstance(sign, ast.Div)
                first = part(left, _SUM if signed else _PRODUCT)
                return [
                    *first,
                    _leaf("mo", "×/"[divides]),
                    *part(right, _ATOM if divides else _PRODUCT),
                ], _PRODUCT
            case ast.Call(ast.Name("sqrt"), [inner]):
                return [_element("msqrt", _element("mrow", *part(inner)))], _PRODUCT
            case ast.Call(ast.Name("abs"), [inner]):
                return [_fenced(part(inner), "||")], _ATOM
            case ast.Call(ast.Name(name), arguments):
                inside = [item for argument in arguments for item in (_leaf("mo", ","), *part(argument))][1:]
                function = (
                    _element("msub", _leaf("mi", "log"), _leaf("mn", "10"))
                    if name == "log10"
                    else _leaf("mi", name)
                )
                return [function, _fenced(inside)], _PRODUCT
        digits, _, exponent = str(ast.get_source_segment(self.source, node)).partition("e")
        if not exponent:
            return [_leaf("mn", digits)], _ATOM
        ten = _element("msup", _leaf("mn", "10"), _leaf("mn", str(int(exponent)).replace("-", "−")))
        return [_leaf("mn", digits), _leaf("mo", "×"), ten], _PRODUCT
