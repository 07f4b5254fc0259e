"""The LaTeX commands that ngml can typeset in every format, and the character for each."""

from ngml._base.formatting import GREEK


def _table(pairs: str) -> dict[str, str]:
    """From "le ≤ ge ≥" to a dict of commands. Of two for one character, the first is written."""
    words = pairs.split()
    return {"\\" + name: character for name, character in zip(words[::2], words[1::2], strict=True)}


LETTERS = {latex: letter for letter, latex in reversed(GREEK.items()) if latex.startswith("\\")}
LETTERS |= _table("ell ℓ infty ∞ partial ∂ nabla ∇ top ⊤ emptyset ∅ varrho ϱ")
RELATIONS = _table(
    """le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ simeq ≃ propto ∝ ll ≪ gg ≫ in ∈
    notin ∉ subset ⊂ subseteq ⊆ supset ⊃ to → rightarrow → leftarrow ← gets ← mapsto ↦
    Rightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ perp ⊥ parallel ∥ mid ∣"""
)
OPERATORS = _table(
    """cdot · times × div ÷ pm ± mp ∓ ast ∗ star ⋆ circ ∘ odot ⊙ otimes ⊗ oplus ⊕ cup ∪ cap ∩
    setminus ∖ wedge ∧ land ∧ vee ∨ lor ∨"""
)
LARGE_OPERATORS = _table("sum ∑ prod ∏ int ∫")
BRACKETS = _table(
    """{ { } } lbrace { rbrace } Vert ‖ | ‖ lVert ‖ rVert ‖ vert | lvert | rvert | langle ⟨
    rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉"""
)
MARKS = _table(
    r"""ldots … dots … cdots ⋯ vdots ⋮ ddots ⋱ forall ∀ exists ∃ neg ¬ prime ′ colon : # # $ $ % %
    & & _ _ backslash \ """
)
SIGNS = RELATIONS | OPERATORS | LARGE_OPERATORS | BRACKETS | MARKS

# The command to write for a character that a formula has as it is.
COMMANDS = {character: name for name, character in reversed((LETTERS | SIGNS).items())}
COMMANDS |= GREEK | {"−": "-", "–": "-", "⋅": r"\cdot", "|": "|", ":": ":", "°": r"{{}^{\circ}}"}
COMMANDS["'"] = "{'}"  # Bare, two with a space between them would be a double superscript.

# Upright names. Those of the first kind have their subscript below them.
WITH_LIMITS = ("min", "max", "lim", "sup", "inf")
FUNCTIONS: tuple[str, ...] = (*WITH_LIMITS, "exp", "log", "ln", "lg", "arg", "det", "dim", "Pr")
FUNCTIONS += ("sin", "cos", "tan", "sinh", "cosh", "tanh", "arctan")

SPACES = {r"\,": 0.17, r"\:": 0.22, r"\;": 0.28, "\\ ": 0.33, "~": 0.33, r"\!": 0}  # in em
SPACES |= {r"\quad": 1, r"\qquad": 2}

# Each accent as a combining character, and as a character of its own.
ACCENTS = {
    r"\hat": ("\u0302", "^"),
    r"\widehat": ("\u0302", "^"),
    r"\bar": ("\u0304", "¯"),
    r"\overline": ("\u0305", "¯"),
    r"\tilde": ("\u0303", "~"),
    r"\vec": ("\u20d7", "→"),
    r"\dot": ("\u0307", "˙"),
}
FONTS = (r"\mathbf", r"\boldsymbol", r"\mathrm", r"\mathit", r"\mathsf", r"\mathbb", r"\mathcal")

# Each kind of table, with the brackets around it.
TABLES = {
    "matrix": ("", ""),
    "array": ("", ""),
    "aligned": ("", ""),
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "vmatrix": ("|", "|"),
    "cases": ("{", ""),
}

SUBSCRIPTS = dict(
    zip("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "0123456789+-=()aehijklmnoprstuvx", strict=True)
)
SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀᵈⁱʲᵏᵐⁿᵖᵗˣʸᶻ", "0123456789+-=()Tdijkmnptxyz", strict=True))
