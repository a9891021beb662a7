// Modals and Home tabs.
import type { JSX } from "preact";
import { objectsIn, textOf } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag } from "../../../inspector/recording/links.js";
import { Avatar, Badge, Empty } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Row } from "../../../store/tables.js";
import { Blocks } from "./blocks.js";
import { LineForm } from "./composer.js";
import { type Form, FormContext, useForm } from "./form.js";
import { type Player, usePlayer } from "./player.js";

interface SurfaceProps {
  view: Row;
  world: World;
  /** Only the person who has it before them can work it. */
  player?: Player | undefined;
}

function useViewForm({ view, player }: SurfaceProps): Form {
  const { entered, errors } = view;
  return useForm({ player, blocks: objectsIn(view.blocks), place: { in: view.type }, entered, errors });
}

function Body({ view, world, form }: SurfaceProps & { form: Form }): JSX.Element {
  return (
    <FormContext.Provider value={form}>
      <div class="kit kit-body">
        <Blocks blocks={objectsIn(view.blocks)} world={world} />
      </div>
    </FormContext.Provider>
  );
}

const Home = (props: SurfaceProps): JSX.Element => <Body {...props} form={useViewForm(props)} />;

function Modal({ isCovered = false, ...props }: SurfaceProps & { isCovered?: boolean }): JSX.Element {
  const { view, world, player } = props;
  const form = useViewForm(props);
  return (
    <section class="card kit-modal" role="dialog" aria-label={textOf(view.title)} hidden={isCovered}>
      <header>
        <Avatar name={world.name("users", view.app_user_id)} />
        <h2 class="grow wrap">{textOf(view.title)}</h2>
        <button
          class="button quiet"
          aria-label="Close all"
          disabled={!player}
          onClick={() => player!.act("close", { all: true })}
        >
          <Icon name="cross" />
        </button>
      </header>
      <Body {...props} form={form} />
      <footer class="actions">
        <button class="button" disabled={!player} onClick={() => player!.act("close")}>
          {textOf(view.close) || (view.previous_view_id ? "Back" : "Cancel")}
        </button>
        {view.submit !== null && (
          <button class="button kit-primary" disabled={!player} onClick={form.submit}>
            {textOf(view.submit)}
          </button>
        )}
      </footer>
    </section>
  );
}

/** The player's modals, over everything else. Those below the top one are kept, with what was typed in them. */
export function OpenModals({ world }: { world: World }): JSX.Element | null {
  const player = usePlayer();
  const open = world.where("views", "user_id", player?.id).filter(({ type, is_open }) => type === "modal" && is_open);
  if (open.length === 0) return null;
  const isCovered = (view: Row): boolean => open.some(({ previous_view_id }) => previous_view_id === view.view_id);
  return (
    <div class="kit-backdrop">
      {open.map((view) => (
        <Modal key={textOf(view.view_id)} view={view} world={world} player={player} isCovered={isCovered(view)} />
      ))}
    </div>
  );
}

/** Anyone's modal or Home tab, as it last was, to look at. */
export function ViewRoom({ view, world }: SurfaceProps): JSX.Element {
  const isModal = view.type === "modal";
  return (
    <div class="room">
      <header>
        <h2>{world.name("views", view.view_id)}</h2>
        {isModal && <Badge>{view.is_open ? "Open" : "Closed"}</Badge>}
        <ChangeTag change={world.markOf("views", view)} />
      </header>
      <div class="scroll" tabIndex={0}>
        {isModal ? <Modal view={view} world={world} /> : <Home view={view} world={world} />}
      </div>
    </div>
  );
}

/** An app as the player has it: its Home tab, and the ways in that belong to no channel. */
export function AppRoom({ app, world, base }: { app: string; world: World; base: Path }): JSX.Element {
  const player = usePlayer();
  if (!player)
    return (
      <div class="room">
        <Empty title="Choose someone to play, to see their Home tab" />
      </div>
    );
  const home = world.where("views", "user_id", player.id).find((one) => one.type === "home" && one.app_user_id === app);
  const members = (id: Row[string] | undefined): readonly Row[] => world.where("channel_members", "channel_id", id);
  const direct = world
    .where("channels", "is_dm", true)
    .find(({ channel_id }) =>
      [app, player.id].every((id) => members(channel_id).some(({ user_id }) => user_id === id)),
    );
  return (
    <div class="room">
      <header>
        <h2 class="grow">{world.name("users", app)}</h2>
        {direct && (
          <a class="button" href={href([...base, textOf(direct.channel_id)])}>
            Messages
          </a>
        )}
        <button class="button" onClick={() => player.act("start_thread", { app })}>
          Start an assistant thread
        </button>
      </header>
      <div class="scroll" tabIndex={0}>
        {home ? (
          <Home key={player.id} view={home} world={world} player={player} />
        ) : (
          <p class="empty">The app has published no Home tab for them.</p>
        )}
      </div>
      <LineForm
        label="Run a global shortcut, by its callback id"
        verb="Run"
        onSend={(callback_id) => player.act("shortcut", { app, callback_id })}
      />
    </div>
  );
}
