package text

import (
	"errors"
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

func TestLoneCRs(t *testing.T) {
	long := strings.Repeat("a", 10000)
	for saved, want := range map[string]string{
		"":                  "",
		"2\r1 2\r":          "2\n1 2\n",
		"2\r\r1 2":          "2\n\n1 2",
		long + "\r" + long:  long + "\n" + long,
		"a\nb\rc":           "a\nb\rc",
		"a\rb\nc\r":         "a\rb\nc\r",
		"\r" + long + "\nb": "\r" + long + "\nb",
	} {
		for _, pieces := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
			if got, err := io.ReadAll(Normalise(pieces(strings.NewReader(saved)))); err != nil || string(got) != want {
				t.Errorf("%.30q gave %.30q, %v", saved, got, err)
			}
		}
	}
	if got := Clean([]byte("'\r'")); string(got) != "'\r'" {
		t.Errorf("a source became %q", got)
	}
	broken := io.MultiReader(strings.NewReader("a\r"), iotest.ErrReader(io.ErrNoProgress))
	if _, err := io.ReadAll(Normalise(broken)); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("a text that cannot be read gave %v", err)
	}
}

func TestLoneCRsNeedNotBeReadWhole(t *testing.T) {
	saved := strings.NewReader(strings.Repeat("a\r", 4<<20))
	clean := Normalise(saved)
	head := make([]byte, 4)
	if _, err := io.ReadFull(clean, head); err != nil || string(head) != "a\na\n" {
		t.Fatalf("got %q, %v", head, err)
	}
	if read := saved.Size() - int64(saved.Len()); read > 2<<20 {
		t.Errorf("its first bytes took %d to read", read)
	}
	if rest, err := io.ReadAll(clean); err != nil || string(rest) != strings.Repeat("a\n", 4<<20-2) {
		t.Errorf("the rest has %d bytes and %d CRs, %v", len(rest), strings.Count(string(rest), "\r"), err)
	}
}
