/** Of any version, unlike the check in the `uuid` package: seeds hold made-up ones. */
export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
