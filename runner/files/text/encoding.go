package text

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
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
