"""Uploads, versions, searches, shares, downloads and restores with Box's Python SDK."""

import hashlib
import io
import json

import box_sdk_gen as box

auth = box.BoxCCGAuth(box.CCGConfig(client_id="id", client_secret="secret", enterprise_id="1"))
client = box.BoxClient(auth)

folder = client.folders.create_folder("From a client", box.CreateFolderParent(id="0"))
attributes = box.UploadFileAttributes(name="Größe.txt", parent=box.UploadFileAttributesParentField(id=folder.id))
file = client.uploads.upload_file(attributes, io.BytesIO(b"first draft")).entries[0]
client.uploads.upload_file_version(
    file.id, box.UploadFileVersionAttributes(name=file.name), io.BytesIO(b"kelpie \xc3\xa9")
)
past = client.file_versions.get_file_versions(file.id).entries[0]

try:
    client.uploads.upload_file(attributes, io.BytesIO(b"again"))
except box.BoxAPIError as error:
    clash = error.response_info.code

client.user_collaborations.create_collaboration(
    box.CreateCollaborationItem(type="folder", id=folder.id),
    box.CreateCollaborationAccessibleBy(type="user", login="bob@example.com"),
    "viewer",
)
link = client.shared_links_files.add_share_link_to_file(
    file.id, "shared_link", shared_link=box.AddShareLinkToFileSharedLink(access="company")
).shared_link
client.files.delete_file_by_id(file.id)
restored = client.trashed_files.restore_file_from_trash(file.id)

noise = bytes(range(256)) * 78125
large = client.chunked_uploads.upload_big_file(io.BytesIO(noise), "large.bin", len(noise), folder.id)

print(
    json.dumps(
        {
            "clash": clash,
            "found": [entry.name for entry in client.search.search_for_content(query="kelpie").entries],
            "current": client.downloads.download_file(file.id).read().decode(),
            "past": client.downloads.download_file(file.id, version=past.id, range="bytes=0-4").read().decode(),
            "shared": client.shared_links_files.find_file_for_shared_link(f"shared_link={link.url}").name,
            "seenByBob": [
                entry.name for entry in client.with_as_user_header("2").folders.get_folder_items("0").entries
            ],
            "restored": restored.item_status.value,
            "largeIsWhole": hashlib.sha1(client.downloads.download_file(large.id).read()).digest()
            == hashlib.sha1(noise).digest(),
        }
    )
)
