package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/cpjudge/runner/files/text"
)

// specials gives the LaTeX for each character that TeX would not show as itself.
var specials = table(`
	# \#  $ \$  % \%  & \&  _ \_  { \{  } \}  \ \textbackslash{}  ^ \textasciicircum{}  ~ \textasciitilde{}
	< \textless{}  > \textgreater{}  | \textbar{}  " \textquotedbl{}  ` + "`" + ` \textasciigrave{}`)

// symbols gives the maths for characters that the fonts for text lack.
var symbols = table(`
	≤ \le  ≥ \ge  ⩽ \le  ⩾ \ge  ≠ \ne  ≈ \approx  ≡ \equiv  − -  ± \pm  × \times  ÷ \div  · \cdot  ⋅ \cdot  … \ldots  ⋯ \cdots
	→ \to  ← \leftarrow  ↔ \leftrightarrow  ↑ \uparrow  ↓ \downarrow  ⇒ \Rightarrow  ⇔ \Leftrightarrow  ∞ \infty  √ \surd
	∈ \in  ∉ \notin  ⊂ \subset  ⊆ \subseteq  ∪ \cup  ∩ \cap  ∅ \emptyset  ∀ \forall  ∃ \exists  ∧ \wedge  ∨ \vee  ¬ \neg  ⊕ \oplus
	∑ \sum  ∏ \prod  ⌊ \lfloor  ⌋ \rfloor  ⌈ \lceil  ⌉ \rceil  ⟨ \langle  ⟩ \rangle  ′ '  ℓ \ell
	α \alpha  β \beta  γ \gamma  δ \delta  ε \varepsilon  θ \theta  λ \lambda  μ \mu  π \pi  σ \sigma  φ \varphi  ω \omega
	Δ \Delta  Θ \Theta  Σ \Sigma  Ω \Omega`)

// table reads pairs of a word and its LaTeX, when they are first wanted.
func table(pairs string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		all := map[string]string{}
		for pair := range slices.Chunk(strings.Fields(pairs), 2) {
			all[pair[0]] = pair[1]
		}
		return all
	})
}

// symbol returns the maths for a character that is a symbol, or is raised or lowered as in 10⁹ and aᵢ. For any other it returns "".
func symbol(r rune) string {
	var mark string
	switch {
	case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵏ", r):
		mark = "^"
	case strings.ContainsRune("₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖₘ", r):
		mark = "_"
	default:
		return symbols()[string(r)]
	}
	return fmt.Sprintf("{}%s{%s}", mark, strings.ReplaceAll(norm.NFKC.String(string(r)), "−", "-"))
}

// greekWord tells text in Greek, whose letters the font has, from a lone letter, which is maths.
var greekWord = text.Regexp(`\p{Greek}{3}`)

// text writes words so that they are shown as they are.
func (w *writer) text(words string) { w.escaped(words, false) }

func (w *writer) code(code string) {
	w.WriteString(`\texttt{`)
	w.escaped(code, true)
	w.WriteString("}")
}

func (w *writer) escaped(words string, isCode bool) {
	previous, isGreek := ' ', greekWord().MatchString(words)
	for _, r := range norm.NFC.String(words) {
		special := specials()[string(r)]
		if strings.ContainsRune("-'<>,", r) && strings.HasSuffix(w.String(), cmp.Or(special, string(r))) {
			w.WriteString(`\/`) // or the two would join, as -- does to a dash
		}
		isWord := !isCode && (unicode.Is(unicode.Cyrillic, r) || isGreek && unicode.Is(unicode.Greek, r))
		switch {
		case r == '\u00a0', r == ' ' && previous == ' ' && isCode:
			w.WriteString("~")
		case unicode.IsSpace(r):
			w.WriteString(" ")
		case r == '\'' && isCode:
			w.WriteString(`\textquotesingle{}`)
		case special != "":
			w.WriteString(special)
		case isWord:
			w.WriteRune(r)
		case symbol(r) != "":
			w.inlineMaths(symbol(r))
		default:
			w.character(r)
		}
		previous = r
	}
}

// character writes r as it is, and notes it unless every font has it.
func (w *writer) character(r rune) {
	const lastLatin = 'ž'
	if unicode.IsControl(r) || r == unicode.ReplacementChar { // TeX stops at these
		w.characters.add(fmt.Sprintf("%U", r))
		w.WriteString("?")
		return
	}
	if r > lastLatin && !strings.ContainsRune("–—‘’“”„•€", r) {
		w.characters.add(string(r))
	}
	w.WriteRune(r)
}
