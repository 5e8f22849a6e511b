package text

import "regexp"

// PythonCoding returns the encoding that a Python source names in its first two lines, as PEP 263 has it; "" if none.
func PythonCoding(source []byte) string {
	declaration := regexp.MustCompile(`^(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
	if match := declaration.FindSubmatch(source); match != nil {
		return string(match[1])
	}
	return ""
}
