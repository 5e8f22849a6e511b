package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

// receipt is a hidden file beside one that has no room for a sign that it is the judge's.
func (t target) receipt() target {
	if t.path == "" || t.isStream() {
		return target{}
	}
	dir, name := filepath.Split(disk.PlaceOf(t.path))
	return target{t.flag, filepath.Join(dir, "."+name+".judge"), report.Receipt}
}

func (t target) receiptFor(sum problem.Digest) string {
	return fmt.Sprintf("%s %x\n", report.ReceiptStarts[t.kind], sum)
}

func (t target) writeWithReceipt(content func(io.Writer) error) error {
	hash := sha256.New()
	if err := t.write(func(w io.Writer) error { return content(io.MultiWriter(w, hash)) }); err != nil {
		return err
	}
	return t.receipt().write(holding(t.receiptFor(problem.Digest(hash.Sum(nil)))))
}

// checkReceipt refuses a file that is not as the judge left it.
func (t target) checkReceipt() error {
	sum, size, err := disk.File(t.path).Digest()
	if err != nil || size == 0 {
		return err
	}
	kept, _ := disk.File(t.receipt().path).Head(report.KindHead) // it may be missing
	if string(kept) != t.receiptFor(sum) {
		return fmt.Errorf("it is not %s as the judge left it, and would be lost; name another file, or remove it first", t.kind)
	}
	return nil
}

// isBundle reports whether a file is one that judge bundle made, and nobody has changed.
// A source that needed nothing put in is copied with no seal, so it has a receipt.
func isBundle(path string) bool {
	const longest = 16 << 20
	content, _ := disk.File(path).Head(longest) // what cannot be read is none
	file := target{path: path, kind: report.Bundle}
	return toolchain.IsSealed(content) || exists(file.receipt().path) && file.checkReceipt() == nil
}

func holding(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}
