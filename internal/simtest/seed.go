package simtest

import (
	"flag"

	_ "pgregory.net/rapid" // declares the flags
)

// Property tests draw the same cases every time, unless -rapid.seed says otherwise.
func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}
