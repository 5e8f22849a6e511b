package lex

import (
	"slices"
	"strings"
	"testing"
)

func TestIncludes(t *testing.T) {
	for source, want := range map[string]string{
		"#include <a>\r\n  # include\"b.h\" // c\n#import <d//e.h>":      `<a> "b.h" <d//e.h>`,
		"#if 0\nit's\n#include \"a\\b\"\n#endif":                         `"a\b"`,
		"/* a */ #include /* b */ \\\n <c>":                              "<c>",
		"auto s = \"/*\"; int n = 1'0; char c = '\"';\n#include <a>\n":   "<a>",
		"/*\n#include <a>\n*/\n// #include <b>\nR\"(\n#include <c>\n)\"": "",
		"#include A\n#include <>\n#include <a\n>\n#include\n<b>":         "",
		"#define X #include <a>\n#include_next <b>":                      "",
	} {
		var got []string
		for _, include := range Includes([]byte(source)) {
			written := source[include.Start:include.End]
			got = append(got, written)
			isAsWritten := written[1:len(written)-1] == include.Name && include.Quoted == (written[0] == '"')
			if !isAsWritten {
				t.Errorf("%q gave %+v", source, include)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q includes %q, want %s", source, got, want)
		}
	}
}

func TestHasDirective(t *testing.T) {
	for source, want := range map[string]bool{
		"#pragma once": true, "// a\n #if A\n": true, "#..\n.#.\nif\n": false, "": false,
	} {
		if HasDirective([]byte(source)) != want {
			t.Errorf("%q: want %v", source, want)
		}
	}
}

func TestPythonImports(t *testing.T) {
	// A module that is not Outer is in brackets.
	for source, want := range map[string]string{
		"import a.b as c, d\nfrom e.f import (g,\n h)\nimport i, \\\n é": "a.b d e.f i é",
		"import a;from b import*\nif a: import c\ndef f():\n import d":   "a (b) (c) (d)",
		"from . import a\nfrom .b import c\n# import d\nyield from e\n":  "",
		"raise a from b\nimport c":                                       "c",
		"exec('import a;x=1')\n'''\nfrom b import c\n'''":                "(a) (b)",
	} {
		var got []string
		for _, i := range PythonImports([]byte(source)) {
			if !i.Outer {
				i.Module = "(" + i.Module + ")"
			}
			got = append(got, i.Module)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q imports %q, want %s", source, got, want)
		}
	}
}

func TestImportsInAnyLanguage(t *testing.T) {
	script := []byte("/*\nimport old\n*/\nconst f = require('./my-task') // or other\nrun(unused)\n")
	if got := JavaScript.ImportWords(script); !slices.Equal(got, []string{"const", "f", "require", "my-task"}) {
		t.Errorf("the words are %q", got)
	}
	if !JavaScript.Imports(script, "my-task") || JavaScript.Imports(script, "f") || JavaScript.Imports(script, "old") {
		t.Error("only my-task is imported")
	}
	got := Named("pascal").ImportWords([]byte("{ uses old }\n{$include part.pas}"))
	if !slices.Equal(got, []string{"include", "part", "pas"}) {
		t.Errorf("the words in Pascal are %q", got)
	}
}
