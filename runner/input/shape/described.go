package shape

import "example.com/cpjudge/runner/input/describe"

// OfDescribed takes apart an input by its description.
func OfDescribed(d *describe.Description, text string) (*Input, error) {
	outline, err := d.Outline(text)
	if err != nil {
		return nil, err
	}
	root, counts := fromPart(outline), map[int32]bool{}
	for v := range root.all {
		counts[v.tie] = counts[v.tie] || v.kind == list && v.tie != 0
	}
	for v := range root.all {
		if v.kind == word && counts[v.tie] {
			v.kind = count
		}
	}
	return &Input{root: root, write: writeText}, nil
}

func fromPart(part describe.Part) value {
	v := value{text: part.Text}
	switch {
	case part.IsWord:
		v = letters(part.Text)
	case part.CanShrink:
		v.kind = list
	case part.Joint != 0:
		v.kind = tuple
	}
	v.tie, v.short, v.joint = part.Tie, part.Short, part.Joint
	for _, item := range part.Items {
		v.items = append(v.items, fromPart(item))
	}
	return v
}
