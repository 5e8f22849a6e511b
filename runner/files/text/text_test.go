package text

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestNormalise(t *testing.T) {
	long := strings.Repeat("a\r\n", 10000)
	for saved, want := range map[string]string{
		"":                               "",
		"a":                              "a",
		"\xef\xbb\xbfa\r\nb\r\n":         "a\nb\n",
		"\xff\xfea\x00\r\x00\n\x00":      "a\n",
		"\xfe\xff\x03\xa3\x00\r\x00\n":   "Σ\n",
		"a\rb\r\r\n\r":                   "a\rb\r\n\r",
		"not UTF-8: \xe9\x00, untouched": "not UTF-8: \xe9\x00, untouched",
		long:                             strings.Repeat("a\n", 10000),
	} {
		got, err := io.ReadAll(Normalise(iotest.OneByteReader(strings.NewReader(saved))))
		if err != nil || string(got) != want || string(Clean([]byte(saved))) != want {
			t.Errorf("%.30q gave %.30q, %v", saved, got, err)
		}
	}
}
