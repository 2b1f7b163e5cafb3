// Loads a map and asks for a path, with nothing but generated stubs.
//
//	path ADDRESS FOLDER MAP [TILESET...]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	wendv1 "wend/v1"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: path ADDRESS FOLDER MAP [TILESET...]")
	}
	address, folder, names := os.Args[1], os.Args[2], os.Args[3:]
	connection := must(grpc.Dial(address, grpc.WithInsecure()))
	defer connection.Close()
	client := wendv1.NewNavigationServiceClient(connection)

	const world = "example"
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	ctx = metadata.AppendToOutgoingContext(ctx, "wend-route", world)

	create := &wendv1.CreateWorldRequest{World: world, Replace: true}
	for _, name := range names {
		content := must(os.ReadFile(filepath.Join(folder, name)))
		create.Files = append(create.Files, &wendv1.File{Name: name, Content: content})
	}
	must(client.CreateWorld(ctx, create, grpc.WaitForReady(true)))

	query := &wendv1.PathQuery{
		Start: &wendv1.Point{X: 1.5, Y: 1.5},
		Goal:  &wendv1.Point{X: 10.5, Y: 1.5},
	}
	tick := &wendv1.TickRequest{World: world, SmoothPaths: []*wendv1.PathQuery{query}}
	path := must(client.Tick(ctx, tick)).SmoothPaths[0]
	fmt.Printf("cost %.3f through %v\n", path.Cost, path.Points)
}
