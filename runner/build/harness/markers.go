package harness

import "bytes"

// submitted returns a copy of a source with only the part that is sent to the site, if it has the markers of leetgo or
// of VS Code's extension. The rest is their own harness, which needs their libraries.
func submitted(source []byte) []byte {
	source = bytes.Clone(source)
	begin := max(bytes.Index(source, []byte("@lc code=begin")), bytes.Index(source, []byte("@lc code=start")))
	end := bytes.LastIndex(source, []byte("@lc code=end"))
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
