package harness

import "bytes"

// submitted returns a copy of a source with only the part that leetgo sends to the site, if it has leetgo's markers.
// The rest is leetgo's own harness, which needs its libraries.
func submitted(source []byte) []byte {
	source = bytes.Clone(source)
	begin, end := bytes.Index(source, []byte("@lc code=begin")), bytes.LastIndex(source, []byte("@lc code=end"))
	if begin >= 0 && end > begin {
		erase(source[:bytes.LastIndexByte(source[:begin], '\n')+1])
		erase(source[end:])
	}
	return source
}

// erase overwrites source with spaces, keeping every line and column in place.
func erase(source []byte) {
	for i, c := range source {
		if c != '\n' {
			source[i] = ' '
		}
	}
}
