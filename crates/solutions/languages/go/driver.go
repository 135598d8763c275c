// Answers each line of numbers with the function that verifyFunction gives.
// Every name here has a prefix, because the solution is in the same package.
package main

import (
	verifybufio "bufio"
	verifyfmt "fmt"
	verifyos "os"
	verifyreflect "reflect"
	verifystrings "strings"
)

var verifyCases, verifyAnswers = verifyRedirectStreams()

// verifyRedirectStreams takes the real input and output before any initialiser of the solution can use them.
func verifyRedirectStreams() (cases, answers *verifyos.File) {
	cases, answers = verifyos.Stdin, verifyos.Stdout
	verifyos.Stdin, _ = verifyos.Open(verifyos.DevNull)
	verifyos.Stdout = verifyos.Stderr
	return cases, answers
}

// verifyGiveUp tells verify why the driver stops, so that it is not taken for a crash.
func verifyGiveUp(marker string, reason interface{}) {
	verifyfmt.Fprintf(verifyos.Stderr, "\n%s: %v\n", marker, reason)
	verifyos.Exit(1)
}

func verifyCall(words []string) interface{} {
	function := verifyreflect.ValueOf(verifyFunction())
	var arguments []verifyreflect.Value
	for i, word := range words {
		argument := verifyreflect.New(function.Type().In(i))
		if _, err := verifyfmt.Sscan(word, argument.Interface()); err != nil {
			verifyGiveUp("verify-refusal", word+" does not fit the type of its parameter")
		}
		arguments = append(arguments, argument.Elem())
	}
	if function.Type().NumOut() == 0 {
		verifyGiveUp("verify-refusal", "the function returns nothing")
	}
	results := function.Call(arguments)
	for _, result := range results {
		if err, isError := result.Interface().(error); isError {
			panic(err)
		}
	}
	return results[0].Interface()
}

// verifyExact gives a binary float in hex, and any other result as it is.
func verifyExact(result interface{}) interface{} {
	if value := verifyreflect.ValueOf(result); value.Kind() == verifyreflect.Float32 || value.Kind() == verifyreflect.Float64 {
		return verifyfmt.Sprintf("%x", value.Float())
	}
	if bigFloat, isBig := result.(interface{ Text(byte, int) string }); isBig {
		return bigFloat.Text('p', 0)
	}
	return result
}

func main() {
	verifyfmt.Fprintln(verifyAnswers, verifyExact(1.0/3.0))
	lines := verifybufio.NewScanner(verifyCases)
	for lines.Scan() {
		answer := verifyCall(verifystrings.Fields(lines.Text()))
		if _, err := verifyfmt.Fprintln(verifyAnswers, verifyExact(answer)); err != nil {
			verifyGiveUp("verify-driver-fault", err)
		}
	}
}
