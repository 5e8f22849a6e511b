package program

import (
	"io"
	"os"

	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

// Files are the nameless files of one run. After an error its methods return nil.
type Files struct {
	Err    error
	Staged int64 // bytes
	all    []*os.File
}

// Create returns an empty file.
func (f *Files) Create() (file *os.File) {
	if f.Err == nil {
		file, f.Err = sandbox.NewFile()
		f.all = append(f.all, file)
	}
	return file
}

// Stage copies data to a sealed file. A descriptor of the original would let a
// program change it, and learn where the answers are.
func (f *Files) Stage(data problem.Data) *os.File {
	file := f.Create()
	if f.Err == nil && data != nil {
		w := io.NewOffsetWriter(file, 0)
		f.Err = data.CopyTo(w)
		n, _ := w.Seek(0, io.SeekCurrent) // it only reads a field
		f.Staged += n
	}
	if f.Err == nil {
		f.Err = sandbox.Seal(file)
	}
	return file
}

// Put stages files for a command's working folder, and returns the room that they take.
func (f *Files) Put(command *sandbox.Command, files map[string]problem.Data) (size int64) {
	before := f.Staged
	for name, data := range files {
		if command.Put == nil {
			command.Put = map[string]*os.File{}
		}
		command.Put[name] = f.Stage(data)
	}
	return f.Staged - before + int64(len(files))
}

// Close closes them all.
func (f *Files) Close() {
	for _, file := range f.all {
		file.Close()
	}
	f.all = nil
}

// SizeOf is 0 for a file that is nil.
func SizeOf(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// OutputOf returns the first of the files asked for that a run left, or else its stdout.
func OutputOf(command sandbox.Command, ended slots.Ending) *os.File {
	for _, name := range command.Get {
		if file := ended.Files[name]; file != nil {
			return file
		}
	}
	return command.Stdout
}
