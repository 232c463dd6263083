import type { VNode } from "preact";

import { useSite, useTitle } from "../../site";
import { PageHead } from "../../ui/layout";
import { SignIn } from "../account/sign-in";
import { Arenas } from "./arenas";
import { Contestants } from "./contestants";
import { Tournaments } from "./tournaments";

export function OrganiserPage(): VNode {
  useTitle("Organise");
  const isOrganiser = useSite().me?.organiser;
  return (
    <>
      <PageHead
        title="Organise"
        note={
          isOrganiser
            ? "Invite people, close submissions when time is up, and play the final."
            : "This page needs the organiser's token."
        }
      />
      {isOrganiser ? (
        <>
          <Contestants />
          <Arenas />
          <Tournaments />
        </>
      ) : (
        <SignIn mayRegister={false} />
      )}
    </>
  );
}
