// Rewire simulates distributed algorithms on networks that an adversary rewires.
package main

import "github.com/rewire/rewire"

func main() { rewire.Main() }
