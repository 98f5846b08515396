package scenario

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

const maxInputBytes = 4 << 30

// inputs are the files that a scenario names. Each is opened and parsed once for all runs.
type inputs struct {
	source  Source
	byPath  map[string]*sim.File
	byFile  map[*sim.File]store.Input
	byValue map[*value]*sim.File
	all     []store.Input
}

// open finds a file beside the scenario or, if a flag named it, in the working directory.
func (in *inputs) open(name *value) (*sim.File, error) {
	path, open := filepath.Clean(name.text), func(path string) (fs.File, error) { return os.Open(path) }
	switch {
	case name.at.isFlag || filepath.IsAbs(path):
	case in.source.Builtin != nil:
		path, open = filepath.ToSlash(path), in.source.Builtin.Open
	default:
		path = filepath.Join(filepath.Dir(in.source.Path), path)
	}
	file := in.byPath[path]
	if file == nil {
		file = &sim.File{Name: path, Open: func() (io.ReadCloser, error) { return open(path) }}
		checksum, err := checksum(file)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, cause(err))
		}
		input := store.Input{Name: "inputs/" + filepath.Base(path), SHA256: checksum, Open: file.Open}
		if slices.ContainsFunc(in.all, func(other store.Input) bool { return other.Name == input.Name }) {
			input.Name = fmt.Sprintf("inputs/%s-%s", checksum[:8], filepath.Base(path))
		}
		in.byPath[path], in.byFile[file], in.all = file, input, append(in.all, input)
	}
	in.byValue[name] = file
	return file, nil
}

func checksum(file *sim.File) (string, error) {
	reader, err := file.Open()
	if err != nil {
		return "", err
	}
	defer reader.Close()
	switch info, err := reader.(fs.File).Stat(); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > maxInputBytes:
		return "", fmt.Errorf("it is above the limit of %d GiB", maxInputBytes>>30)
	}
	hash := sha256.New()
	_, err = io.Copy(hash, reader)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// cause strips a file error of the operation and path, which our messages give already.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
