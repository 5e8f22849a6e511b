package formats

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// json decodes the named file, which must be there, into v.
func (t *tree) json(name string, v any) error {
	b, err := t.text(name)
	if err != nil {
		return err
	} else if b == nil {
		return fmt.Errorf("%s is missing", name)
	}
	err = json.Unmarshal(b, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if bytes.HasPrefix(b[max(0, syntax.Offset-1):], []byte(noBreakSpace)) {
			err = errNoBreakSpace
		}
		return fmt.Errorf("%s: line %d: %v", name, lineAt(b, int(syntax.Offset)-1), err)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := lineAt(b, int(wrong.Offset)-1)
		return fmt.Errorf("%s: line %d: the key %.40q cannot take this %s", name, line, wrong.Field, wrong.Value)
	} else if err != nil {
		return fmt.Errorf("%s: %v", name, err)
	}
	return nil
}

// decodeXML decodes clean text into v.
func decodeXML(content []byte, v any) error {
	if err := checkNesting(newXMLDecoder(content)); err != nil {
		return err
	}
	return newXMLDecoder(content).Decode(v)
}

func newXMLDecoder(b []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(b))
	d.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		if !strings.EqualFold(charset, "utf-16") { // which was decoded on reading
			return nil, errors.New("save the file as UTF-8")
		}
		return r, nil
	}
	return d
}

func checkNesting(d *xml.Decoder) error {
	for depth := 0; depth <= maxNesting; {
		token, err := d.Token()
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
			if depth == 0 {
				return nil
			}
		case nil:
			return err
		}
	}
	line, _ := d.InputPos()
	return fmt.Errorf("line %d: elements nest deeper than the limit of %d", line, maxNesting)
}
