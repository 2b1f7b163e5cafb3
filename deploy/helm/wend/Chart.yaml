apiVersion: v2
name: wend
description: A pathfinding server for games, as replicas behind HAProxy with their worlds in Valkey
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
