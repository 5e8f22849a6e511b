package typetree

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func listOf(item *Type) *Type { return &Type{Kind: List, Item: item} }

func tupleOf(name string, fields ...*Type) *Type {
	return &Type{Kind: Tuple, Name: name, Fields: fields}
}

func read(t *testing.T, of *Type, text string) any {
	t.Helper()
	value, err := ReadAll(strings.NewReader(text), "value", of)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

func TestPatterns(t *testing.T) {
	number := &Type{Kind: Int}
	for _, test := range []struct {
		of            *Type
		seen, refused []string
	}{
		{number, []string{"2", "3"}, []string{"0"}},
		{&Type{Kind: Uint32}, []string{"0", "4294967295"}, nil},
		{&Type{Kind: Float}, []string{"0.5", "2"}, []string{"0"}},
		{listOf(number), []string{"4 -2147483648 0 0 9", "2 1 2"}, []string{"0", "2 2 1"}},
		{listOf(listOf(number)), []string{"2 3 0 1 1 3 1 0 0", "1 1 0"}, []string{"1 1 2", "2 1 0 2 0 0"}},
		{listOf(listOf(number)), []string{"4 2 1 3 2 6 2 2 1 1 2 7 8"}, []string{"1 3 1 1 1"}},
		{listOf(&Type{Kind: String}), []string{`2 "()" ""`}, []string{`1 "a"`}},
		{tupleOf("f", listOf(listOf(&Type{Kind: Char})), &Type{Kind: Bool}, &Type{Kind: List, Length: 2, Item: number}), nil, nil},
		{tupleOf("f", Of(GoType(Tree)), &Type{Kind: NodeValue}), []string{"3 1 null 2  2"}, nil},
		{tupleOf("f", Of(GoType(LinkedList)), &Type{Kind: Loop}), []string{"0 -1", "1 5 0"}, nil},
		{&Type{Kind: Calls, Fields: []*Type{tupleOf("Box"), tupleOf("put", number)}}, []string{"2 Box put 4"}, []string{"2 Box put -1"}},
	} {
		var seen []any
		for _, text := range test.seen {
			seen = append(seen, read(t, test.of, text))
		}
		pattern, made := PatternOf(test.of, seen), map[string]bool{}
		for seed := range 300 {
			text, err := Text("value", test.of, pattern.Generate(rand.New(rand.NewPCG(uint64(seed), 0)), 1+seed/10))
			if made[text] = true; err != nil || !pattern.Allows(read(t, test.of, text)) {
				t.Fatalf("after %q, it made %q: %v", test.seen, text, err)
			}
		}
		if len(made) < 15 {
			t.Errorf("after %q, it made only %v", test.seen, made)
		}
		for _, text := range test.refused {
			if pattern.Allows(read(t, test.of, text)) {
				t.Errorf("after %q, it allows %q", test.seen, text)
			}
		}
	}
}
