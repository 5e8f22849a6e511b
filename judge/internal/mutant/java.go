package mutant

func languageJava() *language {
	return &language{
		id: "java", singles: 3, support: supportJava, definers: "class record enum interface",
		narrower:   "long int Long Integer nextLong nextInt parseLong parseInt mapToLong mapToInt",
		truncation: "(int) (%s)",
		switches:   switchesLikeC("JudgeMutant.NUMBER", ""),
	}
}

// supportJava adds an interface, which may have static members even inside the class that wraps bare methods.
func supportJava(f *file) []insertion {
	return []insertion{{len(f.text), `
interface JudgeMutant {
	int NUMBER = read();
	static int read() {
		try (java.io.BufferedReader file = new java.io.BufferedReader(new java.io.FileReader(FILE_NAME))) {
			return java.lang.Integer.parseInt(file.readLine());
		} catch (java.io.IOException absent) {
			return 0;
		}
	}
}
`}}
}
