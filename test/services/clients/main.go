package main

import (
	"log"

	"github.com/slack-go/slack"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	api := slack.New("xoxb-any")
	_, _, err := api.PostMessage("C01GENERAL99", slack.MsgOptionAttachments(slack.Attachment{Text: "Build passed", Color: "good"}))
	check(err)
	_, err = api.UploadFile(slack.UploadFileParameters{Channel: "C01GENERAL99", Filename: "log.txt", Content: "all green", FileSize: 9})
	check(err)
	_, err = api.GetUsersInfo("U02INGRIDHA", "U02PRIYARAG")
	check(err)
}
