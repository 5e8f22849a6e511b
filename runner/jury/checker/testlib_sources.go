package checker

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
)

// standardSources has a digest of each version that testlib has published of a checker since 2015. Its rcmp is its acmp.
var standardSources = []struct{ name, digests string }{
	{"acmp", "f29672aadd6c8093 d19b12a2b413a9cf"},
	{"dcmp", "31a4846ba898e6f9 ceae03d41148def6"},
	{"fcmp", "3b81f64920cc4515 8a5b51879f1c7bcb 01473ad65b748383"},
	{"hcmp", "7eed1722482337e1"},
	{"icmp", "a15ff4929c6abd14 7de17f05f6123183 d3016db0f1e55405 bc52afb4c425bdc5"},
	{"lcmp", "b751fb5d00644661 5fb5cb75ce571d84 03e4c4c0002dbad4"},
	{"ncmp", "42792698c079b1c7 96480a07c877c3b2 07fc6d6507cd9d10 9d955e920172c10f"},
	{"nyesno", "70a76f35a92595cb ab6a02749a931cb6 f369ab36b6821e63 20450967cd4ea6e2"},
	{"rcmp4", "6758ebc81bd14ef0 a9d3714d5b74171e e1141575af9a3695"},
	{"rcmp6", "438815110a6d4be9 207b680c4ff887b6 7b9d16a48e30743b"},
	{"rcmp9", "ebcfda739f5c3ec3 abb2d39e8f72b909 47bf8741547f8774"},
	{"rncmp", "29b093266c8d56ac"},
	{"uncmp", "3d359800d525acc3 2b40e2b78d269761 28c8a554a2f10ec6 1f48023816fa3def"},
	{"wcmp", "ebc05285c33a80b8"},
	{"yesno", "c8658e481f5e4104 e89a8d7fd1239b0a 25795e3f8e19069f"},
}

// StandardName returns the name of the standard checker that has this source but for its whitespace, or "".
func StandardName(source []byte) string {
	sum := sha256.Sum256(bytes.Join(bytes.Fields(source), nil))
	digest := fmt.Sprintf("%x", sum[:8])
	for _, known := range standardSources {
		if strings.Contains(known.digests, digest) {
			return known.name
		}
	}
	return ""
}
