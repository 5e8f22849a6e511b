package text

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// Encoding returns the encoding with one of the web's names, or with the number that Windows gives it.
func Encoding(name string) (encoding.Encoding, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	switch name { // Windows names a zip's files in these, which the web never used
	case "cp437":
		return charmap.CodePage437, nil
	case "cp850":
		return charmap.CodePage850, nil
	case "cp852":
		return charmap.CodePage852, nil
	}
	onTheWeb := map[string]string{"cp874": "windows-874", "cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}
	found, err := htmlindex.Get(cmp.Or(onTheWeb[name], name))
	if err != nil || found == encoding.Replacement {
		return nil, fmt.Errorf("%.40q is not a known encoding; give one such as gbk, shift_jis, cp866 or windows-1251", name)
	}
	return found, nil
}

// Decode returns b in UTF-8, and the encoding that it read b in: other, unless b is UTF-8 already or other is nil.
func Decode(b []byte, other encoding.Encoding) ([]byte, encoding.Encoding) {
	if other == nil || utf8.Valid(b) {
		return b, encoding.Nop
	}
	decoded, _ := other.NewDecoder().Bytes(b) // a decoder replaces what it cannot read
	return decoded, other
}

// UTF16 returns that encoding if b starts with its byte order mark, or else nil. It takes the mark for text.
func UTF16(b []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(b, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(b, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

var codingDeclaration = Regexp(`^(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)

// PythonCoding returns the encoding that a Python source names in its first two lines, as PEP 263 has it; "" if none.
func PythonCoding(source []byte) string {
	if match := codingDeclaration().FindSubmatch(source); match != nil {
		return string(match[1])
	}
	return ""
}
