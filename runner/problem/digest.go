package problem

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
)

// Digest is a SHA-256 hash.
type Digest [sha256.Size]byte

// Digest hashes d, which it reads to its end.
func (d Data) Digest() (sum Digest, size int64, err error) {
	sum, err = DigestOfWritten(func(w io.Writer) (err error) {
		size, err = Read(d, func(r io.Reader) (int64, error) { return io.Copy(w, r) })
		return err
	})
	return sum, size, err
}

// DigestOfWritten hashes what a function writes.
func DigestOfWritten(write func(io.Writer) error) (Digest, error) {
	hash := sha256.New()
	err := write(hash)
	if err != nil {
		return Digest{}, err
	}
	return Digest(hash.Sum(nil)), nil
}

// Matches reports whether s is the hash on record, if there is one.
func (s Digest) Matches(recorded string) bool {
	return recorded == "" || strings.EqualFold(recorded, hex.EncodeToString(s[:]))
}
